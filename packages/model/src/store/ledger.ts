import { join } from 'node:path';
import {
  decode,
  type FileView,
  groupBy,
  MemfleetError,
  memoizeWeakly,
  parseStored,
} from '@memfleet/base/files';
import * as z from 'zod/mini';
import { PROJECT, type Project } from './record.ts';
import type { Version } from './version.ts';

/** Where a store's agent was seen. */
export interface Sighting {
  store: string;
  project: Project;
  place: string;
  /** The birth time and inode of the agent's directory. A mark can raise a question, but never decides an owner. */
  mark?: string;
  /** An undo took the store out of the agent's settings. */
  isReleased?: boolean;
  /** When that undo happened. It is filled in when the ledger is read. */
  releasedAt?: number;
  /** The agent had read the default store, and this split offered it the unowned memories there. */
  wasOffered?: boolean;
  /** An eject removed the store's record. */
  isEjected?: boolean;
}

/**
 * Whether two stores were made for one agent, as when two machines have each split it. A pairing with a single store
 * records that a split found no agent for that store.
 */
export interface Pairing {
  stores: string[];
  isSame: boolean;
}

/** Who owns a memory that is, or was, in a store. */
export interface Ownership {
  store: string;
  id: string;
  version?: Version;
  /** Its `originSessionId`, which edits leave alone. */
  origin?: string;
  /**
   * Each owner, named by its store. The root, and an agent with no store yet, are named by their places. An empty list
   * withdraws the last entry for this version.
   */
  owners: string[];
  /** The kind of evidence that decided the owners. */
  evidence: string;
  /** The memory stays in `store`, and was not moved out. */
  stays?: boolean;
}

/**
 * The memories that a sync has brought into the root's store. Earlier records of these ids are about other memories.
 */
export interface Arrival {
  store: string;
  ids: string[];
  /** The names of the agents that read that store then. */
  readers: string[];
}

/** An agent that read the common store has got another name, or any agent has been retired. */
export interface Renaming {
  store: string;
  from: string;
  /** For a retirement, the path of its archive. */
  to: string;
}

export interface LedgerEntry {
  renamings?: Renaming[];
  sightings?: Sighting[];
  ownerships?: Ownership[];
  pairings?: Pairing[];
  arrivals?: Arrival[];
}

/** The maps are keyed by store, and each list is oldest first. */
export interface Ledger {
  sightings: Map<string, Sighting[]>;
  ownerships: Map<string, (Ownership & { at: number })[]>;
  /** The hand-overs that an undo has taken back. */
  withdrawn: Map<string, Ownership[]>;
  pairings: Pairing[];
  /** `readers` has the agents' current names, after any renames. */
  arrivals: Map<string, (Arrival & { at: number })[]>;
  renamings: (Renaming & { at: number })[];
  /** What an agent that read one of these common stores at some time is called today. */
  nameToday(stores: string[], time: number): (name: string) => string;
}

/**
 * The evidence recorded for a copy of a shared memory. Any agent that later reads the copy's store owns the copy too.
 */
export const SHARED_COPY = 'shared';

/** The operation of adding to the ledger. Its path is the ledger, and its detail `entry` a `LedgerEntry` as JSON. */
export const LEDGER_ADDED = 'ledger-added';

export const ledgerFileIn = (stateDir: string): string => join(stateDir, 'ledger', 'owners.jsonl');

const [text, flag] = [z.string(), z.optional(z.boolean())];
const FORMAT = {
  name: 'ledger',
  version: 1,
  whenDamaged: '',
  schema: z.lazy(() =>
    z.object({
      at: z.number(),
      sightings: z.optional(
        z.array(
          z.object({
            store: text,
            project: z.extend(PROJECT, { id: z.optional(text) }),
            place: text,
            mark: z.optional(text),
            isReleased: flag,
            wasOffered: flag,
            isEjected: flag,
          }),
        ),
      ),
      arrivals: z.optional(z.array(z.object({ store: text, ids: z.array(text), readers: z.array(text) }))),
      renamings: z.optional(z.array(z.object({ store: text, from: text, to: text }))),
      pairings: z.optional(z.array(z.object({ stores: z.array(text), isSame: z.boolean() }))),
      ownerships: z.optional(
        z.array(
          z.object({
            store: text,
            id: text,
            version: z.optional(text),
            origin: z.optional(text),
            owners: z.array(text),
            evidence: text,
            stays: flag,
          }),
        ),
      ),
    }),
  ),
};

/** The text to append. It starts with a line break, in case a full disk cut the previous line short. */
export const ledgerLine = (entry: LedgerEntry, at: number): string =>
  `\n${JSON.stringify({ version: FORMAT.version, at, ...entry })}`;

function entriesIn(file: string, bytes: Uint8Array) {
  return decode(bytes)
    .split('\n')
    .flatMap((line) => {
      try {
        return parseStored(FORMAT, file, line);
      } catch (error) {
        if (error instanceof MemfleetError && error.code === 'damaged-file') return [];
        throw error;
      }
    });
}

/** The entries that have not been withdrawn. */
function withoutWithdrawn<Item extends Ownership>(all: Item[]): Item[] {
  if (all.every(({ owners }) => owners.length > 0)) return all;
  const kept = new Set<Item>();
  for (const same of groupBy(all, ({ store, id, version }) => `${store}\0${id}\0${version}`).values()) {
    const stack: Item[] = [];
    for (const one of same)
      if (one.owners.length > 0) stack.push(one);
      else stack.pop();
    for (const one of stack) kept.add(one);
  }
  return all.filter((one) => kept.has(one));
}

const parsed = memoizeWeakly((_bytes: Uint8Array): { ledger?: Ledger } => ({}));
const NO_BYTES = new Uint8Array();

export function readLedger(files: FileView, stateDir: string): Ledger {
  const file = ledgerFileIn(stateDir);
  const bytes = files.read(file) ?? NO_BYTES;
  const cache = parsed(bytes);
  if (cache.ledger) return cache.ledger;
  const entries = entriesIn(file, bytes);
  const byStore = <Item extends { store: string }>(items: Item[]) => groupBy(items, ({ store }) => store);
  const renamings = entries.flatMap(({ renamings = [], at }) => renamings.map((one) => ({ ...one, at })));
  const nameToday = (stores: string[], since: number) => (then: string) =>
    renamings
      .filter((one) => stores.includes(one.store) && one.at >= since)
      .reduce((name, { from, to }) => (name === from ? to : name), then);
  cache.ledger = {
    sightings: byStore(
      entries.flatMap(({ sightings = [], at }) =>
        sightings.map((one) => (one.isReleased ? { ...one, releasedAt: at } : one)),
      ),
    ),
    pairings: entries.flatMap(({ pairings = [] }) => pairings),
    arrivals: byStore(
      entries.flatMap(({ arrivals = [], at }) =>
        arrivals.map((one) => ({ ...one, at, readers: one.readers.map(nameToday([one.store], at)) })),
      ),
    ),
    renamings,
    nameToday,
    withdrawn: byStore(
      entries.flatMap(({ ownerships = [] }) => ownerships.filter(({ owners }) => owners.length === 0)),
    ),
    ownerships: byStore(
      withoutWithdrawn(
        entries.flatMap(({ ownerships = [], at }) => ownerships.map((one) => ({ ...one, at }))),
      ),
    ),
  };
  return cache.ledger;
}

/** The entry is appended once the plan has been applied. No undo takes it back. */
export function addToLedger(
  draft: { record(operation: { kind: string; path: string; details: Record<string, string> }): void },
  stateDir: string,
  entry: LedgerEntry,
): void {
  if (Object.values(entry).some((items) => items?.length))
    draft.record({
      kind: LEDGER_ADDED,
      path: ledgerFileIn(stateDir),
      details: { entry: JSON.stringify(entry) },
    });
}
