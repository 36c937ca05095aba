import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { excerpt, fingerprint, isInside, listOf, memoizeWeakly, truePath } from '@memfleet/files';
import { type Agent, contextOf, type Fleet, type FleetStore, showPath } from '@memfleet/model';
import { goneFilesIn } from './gone.ts';
import { readKept } from './kept.ts';
import { conflictsAmong, coveredAmong, nearRepeatsAmong } from './likeness.ts';
import { type Statement, statementsIn, statementsOfStore } from './statements.ts';

export type DoubtKind = 'near-repeat' | 'conflict' | 'covered' | 'gone-file';

/** A possible problem with one or two entries, which only a person or their agent can judge. */
export interface Doubt {
  /** A hash of the entries' words, so a dismissed doubt is raised again if they change. */
  id: string;
  store: string;
  kind: DoubtKind;
  reason: string;
  entries: { path: string; text: string }[];
}

const statementsOfDocument = memoizeWeakly((document: { text: string }) => statementsIn('', document.text));

/** The statements of the instructions that every reader of the store also gets. A brief may lack any of them. */
function instructionsFor(fleet: Fleet, { dir, kind, owners, agents }: FleetStore): Statement[] {
  const contexts = agents.map((agent) => contextOf(fleet, agent));
  const isOmitted = contexts.some(({ definitions }) =>
    definitions.some(
      ({ name, omitClaudeMd }) => kind === 'subagent' && omitClaudeMd && owners.includes(name),
    ),
  );
  return (isOmitted ? [] : (contexts[0]?.loadedInstructions ?? []))
    .filter(({ realPath }) => realPath !== join(dir, INDEX_NAME))
    .filter(({ realPath }) =>
      contexts.every(({ loadedInstructions }) => loadedInstructions.some((one) => one.realPath === realPath)),
    )
    .flatMap(({ path, document }) =>
      (document ? statementsOfDocument(document) : []).map((one) => ({ ...one, path })),
    );
}

/** The open doubts about a store's entries. */
export function doubtsIn(fleet: Fleet, store: FleetStore): Doubt[] {
  const { files } = fleet;
  const statements = statementsOfStore(files, store.dir);
  if (statements.length === 0) return [];
  const doubt = (kind: DoubtKind, reason: string, own: Statement[]): Doubt => ({
    id: fingerprint([kind, ...own.map(({ prose }) => prose.trim()).sort()].join('\0')).slice(0, 10),
    store: store.name,
    kind,
    reason,
    entries: own.map(({ path, text }) => ({ path, text })),
  });
  // A subagent with `memory: user` has one store for all projects.
  const servesOthers = (agent: Agent) =>
    isInside(truePath(files, join(agent.configDir, 'agent-memory')), store.dir);
  const aboutThisRepo = store.agents.some(servesOthers) ? [] : statements;

  const doubts = [
    ...conflictsAmong(statements).map((pair) =>
      doubt('conflict', 'they differ only in a number or a negation', pair),
    ),
    ...nearRepeatsAmong(statements).map((pair) => doubt('near-repeat', 'they say nearly the same', pair)),
    ...coveredAmong(aboutThisRepo, instructionsFor(fleet, store)).map(([own, { path, prose }]) =>
      doubt('covered', `${showPath(fleet, path)} says "${excerpt(prose, 120)}"`, [own]),
    ),
    ...[...goneFilesIn(fleet, store, aboutThisRepo)].map(([own, paths]) =>
      doubt(
        'gone-file',
        `it names ${listOf(paths, 3)}, which ${paths.length > 1 ? 'are' : 'is'} not in the repo`,
        [own],
      ),
    ),
  ];
  const kept = doubts.length > 0 ? readKept(files, store.dir) : [];
  return doubts.filter(({ id }) => !kept.includes(id));
}
