import { join } from 'node:path';
import {
  excerpt,
  fingerprint,
  isInside,
  listOf,
  memoizeWeakly,
  truePath,
  uniqueBy,
  unlessUnreadable,
} from '@memfleet/base/files';
import { contextOf, type Fleet, type FleetStore, showPath, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { equalFilesAmong, isAlsoGiven, twinsAmong } from './copies.ts';
import { goneFilesIn } from './gone.ts';
import { readKept } from './kept.ts';
import { conflictsAmong, coveredAmong, nearRepeatsAmong } from './likeness.ts';
import { opposedAmong } from './opposed.ts';
import { renameMissedBy } from './renamed.ts';
import { type Note, notesOfStore, type Statement, statementsIn, titleOf } from './statements.ts';
import { supersededAmong } from './superseded.ts';

export type DoubtKind =
  | 'near-repeat'
  | 'conflict'
  | 'covered'
  | 'gone-file'
  | 'superseded'
  | 'renamed'
  | 'same-text'
  | 'in-two-stores'
  | 'also-shared';

/** A possible problem with entries of one store, which only a person or their agent can judge. */
export interface Doubt {
  /** A hash of the entries' words, so a dismissed doubt is raised again if they change. */
  id: string;
  store: string;
  kind: DoubtKind;
  reason: string;
  /** `under` has the headings and lead-ins over an entry, a line each. */
  entries: { path: string; text: string; under: string }[];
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

/** Whether other projects use the store too, as with a subagent that has `memory: user`. */
export const servesOthers = ({ files }: Fleet, { dir, agents }: FleetStore) =>
  agents.some((agent) => isInside(truePath(files, join(agent.configDir, 'agent-memory')), dir));

const doubtOf = (store: FleetStore, kind: DoubtKind, reason: string, own: Statement[]): Doubt => ({
  // Computed on demand: lint needs none unless a doubt was dismissed, and the hash function is slow to load.
  get id() {
    return fingerprint([kind, ...own.map(({ prose }) => prose.trim()).sort()].join('\0')).slice(0, 10);
  },
  store: store.name,
  kind,
  reason,
  entries: own.map(({ path, text, context }) => ({ path, text, under: context })),
});

/** What is worked out once for all stores. */
const surveyOf = memoizeWeakly((fleet: Fleet) => {
  const stores = storesOf(fleet).filter((store) => store.via && !servesOthers(fleet, store));
  const notesAt = new Map(
    stores.map((store) => [store.dir, unlessUnreadable(() => notesOfStore(fleet.files, store))]),
  );
  const filled = [...notesAt.values()].flatMap((notes) => (notes?.length ? [notes] : []));
  const all = filled.flat();
  const twins = twinsAmong(fleet.files, filled.length > 1 ? all : []);
  return { notesAt, all, twins, gone: goneFilesIn(fleet, all) };
});

/** The open doubts that need no other store and no git. They are quick to find, so lint looks only for these. */
export function quickDoubtsIn(fleet: Fleet, store: FleetStore): Doubt[] {
  return unlessKept(fleet, store, doubtsAmong(fleet, store, notesOfStore(fleet.files, store), new Map()));
}

function doubtsAmong(fleet: Fleet, store: FleetStore, notes: Note[], superseded: Map<Note, string>): Doubt[] {
  if (notes.length === 0) return [];
  const doubt = doubtOf.bind(undefined, store);
  // The same entries get only one doubt. The most specific kinds come first.
  const amongEntries = uniqueBy(
    [
      ...conflictsAmong(notes).map((pair) =>
        doubt('conflict', 'they differ only in a number or a negation', pair),
      ),
      ...opposedAmong(notes).map((pair) =>
        doubt('conflict', `${listOf(pair.map(titleOf))} say opposite things`, pair),
      ),
      ...equalFilesAmong(notes).map((own) =>
        doubt('same-text', `${listOf(own.map(titleOf))} have the same text`, own),
      ),
      ...nearRepeatsAmong(notes.filter((note) => !superseded.has(note))).map((pair) =>
        doubt('near-repeat', 'they say nearly the same', pair),
      ),
    ],
    ({ entries }) => entries.map(({ text }) => text).join('\0'),
  );
  const covered = coveredAmong(servesOthers(fleet, store) ? [] : notes, instructionsFor(fleet, store));
  return [
    ...amongEntries,
    ...covered.map(([own, { path, prose }]) =>
      doubt('covered', `${showPath(fleet, path)} says "${excerpt(prose, 120)}"`, [own]),
    ),
  ];
}

/**
 * The open doubts about a store's entries. A doubt that involves another store holds only this store's entry, so a verdict
 * never changes the other store.
 */
export function doubtsIn(fleet: Fleet, store: FleetStore): Doubt[] {
  const { notesAt, all, twins, gone } = surveyOf(fleet);
  const surveyed = notesAt.get(store.dir);
  const notes = surveyed ?? notesOfStore(fleet.files, store);
  const doubt = doubtOf.bind(undefined, store);
  const aboutThisRepo = servesOthers(fleet, store) ? [] : notes;
  const superseded = supersededAmong(notes);
  const goneFiles = surveyed ? gone : goneFilesIn(fleet, aboutThisRepo);
  return unlessKept(fleet, store, [
    ...doubtsAmong(fleet, store, notes, superseded),
    ...[...superseded].map(([own, reason]) => doubt('superseded', reason, [own])),
    ...aboutThisRepo.flatMap((own) => {
      const rename = renameMissedBy(own, all);
      if (!rename) return [];
      const { from, to, by } = rename;
      return doubt('renamed', `${titleOf(by)} in ${by.store.name}'s store says that ${from} is now ${to}`, [
        own,
      ]);
    }),
    ...notes.flatMap((own) => {
      const twin = twins.get(own);
      if (!twin) return [];
      const same = `it is much the same as ${titleOf(twin)} in ${twin.store.name}'s store`;
      return isAlsoGiven(store, twin.store)
        ? doubt('also-shared', `${same}, which its readers get too`, [own])
        : doubt('in-two-stores', `${same}, which its readers do not get`, [own]);
    }),
    ...aboutThisRepo.flatMap((own) => {
      const paths = goneFiles.get(own);
      if (!paths) return [];
      const reason = `it names ${listOf(paths, 3)}, which ${paths.length > 1 ? 'are' : 'is'} not in the repo`;
      return doubt('gone-file', reason, [own]);
    }),
  ]);
}

function unlessKept({ files }: Fleet, { dir }: FleetStore, doubts: Doubt[]): Doubt[] {
  const kept = doubts.length > 0 ? readKept(files, dir) : [];
  return kept.length > 0 ? doubts.filter(({ id }) => !kept.includes(id)) : doubts;
}
