import { join } from 'node:path';
import {
  decode,
  type FileView,
  memoizeWeakly,
  parseStored,
  toJsonText,
  truePath,
  unlessUnreadable,
} from '@memfleet/base/files';
import * as z from 'zod/mini';
import type { Version } from './version.ts';
import { openStore, type Writer } from './writer.ts';

export const RECORD_NAME = '.memfleet.json';

/** A project, as it was last seen on this machine. */
export interface Project {
  /** The repo's first commit, once it has one. */
  commit?: string;
  origin?: string;
  /** The fleet's root in the main checkout. */
  checkout: string;
  /** The checkout's id. Only the ledger stores it, since a checkout has no id yet when its first change is planned. */
  id?: string;
}

/** Where the store's agent was last seen. This settles who keeps the store if others come to name it too. */
interface StoreOwner {
  project: Project;
  /** The agent's launch dir from the root, plus any config dir or settings file of its own. See `placeOf`. */
  place: string;
  /** From format 2, until a split moves them to the ledger. */
  formerPlaces?: string[];
  mark?: string;
}

/** Records that a memory was copied or moved into this store from another, the source. */
export interface Receipt {
  /** Its id in this store, if that differs from its id in the source. */
  as?: string;
  /** Its version in the source when it was copied. Format 1 has this only for unsorted copies. */
  sent?: Version;
  /** The version of the copy, if that differed from `sent`. */
  kept?: Version;
  /** It had no other owner, so it was removed from the source. */
  isMoved?: boolean;
  /** An undo returned it to the source, so a file of that name in this store is a different memory. */
  isReturned?: boolean;
}

/**
 * What a store has received from one source, by the ids in the source. With these, a later run copies nothing twice and
 * overwrites no edit.
 */
export interface Receipts {
  /** The memories that it received as their owner. */
  given: Map<string, Receipt>;
  /** Its copies under `unsorted/`. */
  unsorted: Map<string, Receipt>;
}

interface StoreRecord {
  /** Format 1 has none. */
  owner?: StoreOwner;
  /** By the directory of the store that they came from. */
  sources: Map<string, Receipts>;
  /** From format 2, until a split moves them to the ledger: the places of the owners of memories that stayed here. */
  settled: Map<string, string[]>;
  /** Sources that were adopted by copying, and that later runs leave alone. */
  adopted: string[];
}

export const noReceipts = (): Receipts => ({ given: new Map(), unsorted: new Map() });
export const emptyRecord = (): StoreRecord => ({ sources: new Map(), settled: new Map(), adopted: [] });

const [text, texts] = [z.string(), z.array(z.string())];
const commit = z.optional(text.check(z.regex(/^[0-9a-f]+$/)));
/** @internal */
export const PROJECT = z.object({ commit, origin: z.optional(text), checkout: text });
const OWNER = z.lazy(() =>
  z.object({
    project: PROJECT,
    place: text,
    formerPlaces: z.optional(texts),
    mark: z.optional(text),
  }),
);
const OWNER_2 = z.lazy(() =>
  z.object({
    fleet: commit,
    root: text,
    place: text,
    formerPlaces: z.optional(texts),
    born: z.optional(z.number()),
    inode: z.optional(z.number()),
  }),
);
const FORMAT = {
  name: 'store record',
  version: 3,
  whenDamaged: 'Delete it. The next split may then copy unsorted memories again.',
  schema: z.lazy(() => {
    const receipts = z.record(
      text,
      z.partial(
        z.object({ as: text, sent: text, kept: text, isMoved: z.boolean(), isReturned: z.boolean() }),
      ),
    );
    const since2 = {
      sources: z.record(text, z.object({ given: receipts, unsorted: receipts })),
      settled: z.optional(z.record(text, texts)),
      adopted: z.optional(texts),
    };
    return z.discriminatedUnion('version', [
      z.object({
        version: z.literal(1),
        sources: z.record(
          text,
          z.object({
            owned: texts,
            unsorted: z.record(text, z.partial(z.object({ file: text, sha256: text }))),
          }),
        ),
      }),
      z.object({ version: z.literal(2), owner: z.optional(OWNER_2), ...since2 }),
      z.object({ version: z.literal(3), owner: z.optional(OWNER), ...since2 }),
    ]);
  }),
};

const mapOf = <From, To>(record: Record<string, From>, convert: (value: From, key: string) => To) =>
  new Map(Object.entries(record).map(([key, value]) => [key, convert(value, key)]));

const fromFormat2 = ({
  fleet,
  root,
  place,
  formerPlaces,
  born,
  inode,
}: z.infer<typeof OWNER_2>): StoreOwner => ({
  project: { commit: fleet, checkout: root },
  place,
  formerPlaces,
  mark: inode === undefined ? undefined : `${born}:${inode}`,
});

function parse(file: string, json: string): StoreRecord {
  const stored = parseStored(FORMAT, file, json);
  if (stored.version !== 1)
    return {
      owner: stored.version === 2 ? stored.owner && fromFormat2(stored.owner) : stored.owner,
      sources: mapOf(stored.sources, ({ given, unsorted }) => ({
        given: new Map(Object.entries(given)),
        unsorted: new Map(Object.entries(unsorted)),
      })),
      settled: new Map(Object.entries(stored.settled ?? {})),
      adopted: stored.adopted ?? [],
    };
  const sources = mapOf(stored.sources, ({ owned, unsorted }) => ({
    given: new Map(owned.map((id): [string, Receipt] => [id, {}])),
    unsorted: mapOf(
      unsorted,
      ({ file, sha256 }, id): Receipt => ({
        as: file === id ? undefined : file,
        sent: `${sha256?.slice(0, 16) ?? '-'}:`,
      }),
    ),
  }));
  return { ...emptyRecord(), sources };
}

const parsed = memoizeWeakly((_bytes: Uint8Array): { record?: StoreRecord } => ({}));

/** The result is shared between callers, so change only a copy. */
export function readRecord(files: FileView, dir: string): StoreRecord | undefined {
  const file = join(dir, RECORD_NAME);
  const bytes = files.read(file);
  if (!bytes) return undefined;
  const cache = parsed(bytes);
  cache.record ??= parse(file, decode(bytes));
  const sources = [...cache.record.sources].map(([source, own]) => [truePath(files, source), own] as const);
  return { ...cache.record, sources: new Map(sources) };
}

/** Like `readRecord`, but undefined if the record is damaged. For stores that are probably another project's. */
export const readRecordUnlessDamaged = (files: FileView, dir: string): StoreRecord | undefined =>
  unlessUnreadable(() => readRecord(files, dir));

export function recordText({ owner, sources, settled, adopted }: StoreRecord): string {
  const plain = [...sources].map(([dir, { given, unsorted }]) => [
    dir,
    { given: Object.fromEntries(given), unsorted: Object.fromEntries(unsorted) },
  ]);
  return toJsonText({
    version: FORMAT.version,
    // In the order of the format, so that the same record is the same text.
    owner: owner && OWNER.parse(owner),
    sources: Object.fromEntries(plain),
    settled: settled.size > 0 ? Object.fromEntries(settled) : undefined,
    adopted: adopted.length > 0 ? adopted : undefined,
  });
}

/** `change` is given a copy of the store's record, or an empty one. */
export function updateRecord(writer: Writer, dir: string, change: (record: StoreRecord) => void): void {
  const record = structuredClone(readRecord(writer.files, dir)) ?? emptyRecord();
  change(record);
  openStore(writer, dir);
  writer.write(join(dir, RECORD_NAME), recordText(record), { private: true, isBookkeeping: true });
}

/** A record's receipts for one source, which are added to it if it has none. */
export function receiptsFor({ sources }: StoreRecord, source: string): Receipts {
  return sources.get(source) ?? (sources.set(source, noReceipts()).get(source) as Receipts);
}
