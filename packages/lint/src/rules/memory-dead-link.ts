import { join, resolve } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { encodingProblem, lineAt, readText } from '@memfleet/files';
import { isLocal, linksIn, readStore } from '@memfleet/store';
import type { Problem, Rule } from '../rule.ts';
import { notesIn, storesInUse } from '../shared/stores.ts';

const INDEX = { '$MEMORY/MEMORY.md': '- [Deploys](deploys.md) — never on Fridays\n' };

export const memoryDeadLink: Rule = {
  id: 'memory-dead-link',
  summary: 'A memory index links to a file that is missing.',
  explanation:
    'The model gets the line, and spends a call to find that nothing is behind it. A warning. A `[[name]]` may dangle, and raises nothing.',
  check: (contexts, { files, root }) =>
    storesInUse(contexts).flatMap(({ dir, agents }) => {
      const file = join(dir, INDEX_NAME);
      const text = readText(files, file) ?? '';
      // Agents also link to the repo's files, by their path from where they work.
      const bases = [dir, root, ...agents.map((agent) => agent.dir)];
      const notes = new Set(notesIn(files, dir));
      const isMissing = (target: string) =>
        !notes.has(target) &&
        !bases.some((base) => files.stat(resolve(base, target.replace(/#.*|:\d+$/, ''))));
      const targets = linksIn(text, { mentions: false }).filter(
        (link) => link.kind === 'path' && isLocal(link),
      );
      if (
        encodingProblem(files.read(file) ?? new Uint8Array()) ||
        !targets.some(({ target }) => isMissing(target))
      )
        return [];
      return readStore(files, dir)
        .memories.flatMap(({ entries }) => entries)
        .flatMap(({ passage, dangling }) =>
          dangling.filter(isMissing).map(
            (target): Problem => ({
              agents,
              severity: 'warning',
              file,
              line: lineAt(text, passage.start),
              subject: target,
              message: `The index links to ${target}, which does not exist. The model gets only this line.`,
              fix: 'Correct the link, or remove it and keep the words.',
            }),
          ),
        );
    }),
  examples: () => ({
    bad: INDEX,
    good: { ...INDEX, '$MEMORY/deploys.md': 'The pager is unstaffed at weekends.\n' },
  }),
};
