import { lineAt, plural, readText, unique } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { conflictsIn, entriesInStore, gitConflictIn, isNote, pathInStore } from '@memfleet/model/store';
import { mayHaveSynced } from '@memfleet/sync';
import type { Problem, Rule } from '../rule.ts';
import { storesInUse } from '../shared/stores.ts';

const MARK = '(conflict 3fa2: versions differ; keep one, without this note)';

export const memoryConflict: Rule = {
  id: 'memory-conflict',
  summary: 'Two machines have changed one memory in different ways.',
  explanation:
    '[`memfleet sync`](sync.md#conflicts) keeps both versions and marks them. The agent is given both until one is chosen. A warning, on every machine, for as long as a mark is there. It also finds the markers that a merge by git leaves in an index.',
  check(contexts, fleet) {
    const { files } = fleet;
    // Reading every topic file is slow, and only a sync puts conflict marks in them.
    const notesIn = (dir: string) =>
      mayHaveSynced(fleet, fleet.root)
        ? entriesInStore(files, dir).flatMap(({ name, kind }) =>
            kind === 'file' && isNote(name) ? name : [],
          )
        : [];
    return storesInUse(contexts).flatMap(({ dir, agents }) =>
      [INDEX_NAME, ...notesIn(dir)].flatMap((name): Problem[] => {
        const file = pathInStore(dir, name);
        const text = readText(files, file) ?? '';
        const byGit = name === INDEX_NAME ? gitConflictIn(text) : undefined;
        if (byGit !== undefined)
          return [
            {
              agents,
              severity: 'warning',
              file,
              line: lineAt(text, byGit),
              message: 'A merge by git has left a conflict here, and the agent is given its markers.',
              fix: 'Keep the entries of both sides, and delete the lines of <<<<<<<, ======= and >>>>>>>.',
            },
          ];
        const marks = conflictsIn(text);
        const size = unique(marks.map(({ id }) => id)).length;
        return marks.slice(0, 1).map(({ offset }) => ({
          agents,
          severity: 'warning',
          file,
          line: lineAt(text, offset),
          message: `${plural(size, 'conflict')} between two machines' versions ${size > 1 ? 'are' : 'is'} not settled.`,
          fix: 'Keep the right version, delete the other and each "(conflict …)" note, and run `memfleet sync`.',
          size,
        }));
      }),
    );
  },
  examples: () => ({
    bad: { '$MEMORY/MEMORY.md': `- Deploy on Fridays. ${MARK}\n- Deploy on Wednesdays. ${MARK}\n` },
    good: { '$MEMORY/MEMORY.md': '- Deploy on Fridays.\n' },
  }),
};
