import { join } from 'node:path';
import {
  encodingProblem,
  excerpt,
  type FileView,
  groupBy,
  lineAt,
  listOf,
  plural,
  readText,
} from '@memfleet/base/files';
import { indexFilesOf, repeatsIn } from '@memfleet/memory';
import { captionOf, readStore } from '@memfleet/model/store';
import type { Problem, Rule } from '../rule.ts';
import { storesInUse, TIDY } from '../shared/stores.ts';

export const memoryRepeat: Rule = {
  id: 'memory-repeat',
  summary: 'A memory index has the same entry twice.',
  explanation:
    'Each takes a line of the cap, and a correction mends only one. Info. The same words under another heading are about something else, and raise nothing.',
  check: (contexts, { files }) =>
    storesInUse(contexts)
      .filter(({ dir }) => repeatsALine(files, dir))
      .flatMap(({ dir, agents }) =>
        [...groupBy(repeatsIn(readStore(files, dir)), ({ store }) => store)].map(
          ([store, repeats]): Problem => {
            const quoted = repeats.map(({ entry }) => `"${excerpt(captionOf(entry), 40)}"`);
            return {
              agents,
              severity: 'info',
              file: join(dir, store.indexName),
              line: lineAt(store.indexText, repeats[0]?.entry.passage.start ?? 0),
              message: `${plural(repeats.length, 'entry repeats', 'entries repeat')} an earlier one: ${listOf(quoted, 3)}.`,
              fix: `Merge them with ${TIDY}.`,
              size: repeats.length,
            };
          },
        ),
      ),
  examples: () => ({
    bad: { '$MEMORY/MEMORY.md': '- Use tabs.\n- Ship at noon.\n- Use tabs.\n' },
    good: { '$MEMORY/MEMORY.md': '- Use tabs.\n- Ship at noon.\n' },
  }),
};

/** A quick check before parsing, since most stores have no repeated line. */
function repeatsALine(files: FileView, dir: string): boolean {
  const paths = indexFilesOf(files, dir).map((name) => join(dir, name));
  if (paths.some((path) => encodingProblem(files.read(path) ?? new Uint8Array()))) return false;
  const lines = paths.flatMap(
    (path) => readText(files, path)?.match(/^(?:[-*+] |\[|\|(?![\s:|-]*$)).*\S/gm) ?? [],
  );
  return new Set(lines).size < lines.length;
}
