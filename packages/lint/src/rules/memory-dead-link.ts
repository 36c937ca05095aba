import { join } from 'node:path';
import { encodingProblem, lineAt, readText } from '@memfleet/base/files';
import { indexFilesOf, isDead, movedFileFinder, notesIn } from '@memfleet/memory';
import type { Fleet, FleetStore } from '@memfleet/model';
import { entriesOf, linksIn, pointsIntoStore, readIndexFile, readStore } from '@memfleet/model/store';
import type { Problem, Rule } from '../rule.ts';
import { storesInUse, TIDY } from '../shared/stores.ts';

const INDEX = { '$MEMORY/MEMORY.md': '- [Deploys](deploys.md) — never on Fridays\n' };

export const memoryDeadLink: Rule = {
  id: 'memory-dead-link',
  summary: 'A memory index links to a file that is missing.',
  explanation:
    'The model gets the line, and spends a call to find that nothing is behind it. A warning. A `[[name]]` may dangle, and raises nothing.',
  check: (contexts, fleet) =>
    storesInUse(contexts).flatMap((store) =>
      indexFilesOf(fleet.files, store.dir).flatMap((name) => deadLinksIn(fleet, store, name)),
    ),
  examples: () => ({
    bad: INDEX,
    good: { ...INDEX, '$MEMORY/deploys.md': 'The pager is unstaffed at weekends.\n' },
  }),
};

function deadLinksIn(fleet: Fleet, store: FleetStore, name: string): Problem[] {
  const { files } = fleet;
  const file = join(store.dir, name);
  const text = readText(files, file) ?? '';
  const notes = new Set(notesIn(files, store.dir));
  const isMissing = (target: string) => !notes.has(target) && isDead(fleet, files, store, target);
  const links = linksIn(text, { mentions: false }).filter(pointsIntoStore);
  if (encodingProblem(files.read(file) ?? new Uint8Array()) || !links.some(({ target }) => isMissing(target)))
    return [];

  const newPlaceOf = movedFileFinder(fleet, files, store);
  const index = readStore(files, store.dir);
  return entriesOf(name === index.indexName ? index : readIndexFile(index, name)).flatMap(
    ({ passage, dangling }) =>
      dangling.filter(isMissing).map((target): Problem => {
        const moved = newPlaceOf({ kind: 'path', target, start: 0, end: 0 });
        return {
          agents: store.agents,
          severity: 'warning',
          file,
          line: lineAt(text, passage.start),
          subject: target,
          message: `The index links to ${target}, which does not exist. The model gets only this line.`,
          fix: moved
            ? `The file is now ${moved}. Run ${TIDY}.`
            : 'Correct the link, or remove it and keep the words.',
        };
      }),
  );
}
