import { join } from 'node:path';
import {
  excerpt,
  isDir,
  memoize,
  memoizeWeakly,
  plural,
  selfAndAncestors,
  unique,
  uniqueBy,
} from '@memfleet/base/files';
import { type Fleet, loadFleet, placeOf } from '@memfleet/model';
import { PATH_RENAMED } from '@memfleet/model/store';
import { Overlay, type Plan } from '../plan/index.ts';
import {
  allReadersOf,
  counterpartsIn,
  type GivenStore,
  holds,
  type Reader,
  reaches,
  readerAt,
  storesMeantFor,
} from './readers.ts';

export interface Memory {
  key: string;
  title: string;
  /** The store that has it: after the plan if it is gained, and before the plan if it is lost. */
  store: string;
}

export function inWords(all: Memory[]): string {
  const memories = uniqueBy(all, ({ key }) => key);
  return `${plural(memories.length, 'memory', 'memories')}, such as "${excerpt(memories[0]?.title ?? '', 50)}"`;
}

/** What a plan does to the readers of one checkout. */
export interface Effect {
  before: Fleet;
  after: Fleet;
  /** Each reader after the plan, paired with the same reader before it. `was` is undefined for a new agent. */
  readers: { was: Reader | undefined; now: Reader }[];
  /** The stores that the plan writes to, gives to a reader, or takes from one. */
  stores: string[];
  gainedBy(reader: Reader): Memory[];
  lostBy(reader: Reader): Memory[];
}

const dirsOf = (reader: Reader | undefined) => reader?.stores.map(({ dir }) => dir) ?? [];

const writtenDirs = memoizeWeakly(
  (changes: Plan['changes']) =>
    new Set(changes.flatMap(({ path, isBookkeeping }) => (isBookkeeping ? [] : selfAndAncestors(path)))),
);

export const writesTo = ({ changes }: Plan, store: string): boolean => writtenDirs(changes).has(store);

const memoriesIn = memoizeWeakly(({ dir, holdings }: GivenStore): Memory[] =>
  [...holdings().reached].map(([key, title]) => ({ key, title, store: dir })),
);

export function effectOf(before: Fleet, plan: Plan): Effect {
  const { root, environment, files } = before;
  const after = loadFleet({ dir: root, environment, files: new Overlay(files, plan.changes) });
  const counterpartOf = counterpartsIn(before, after);
  const byPlace = new Map(before.agents.map((agent) => [placeOf(before, agent), agent]));
  const renamed = new Map(
    plan.operations?.flatMap(({ kind, path, details }) =>
      kind === PATH_RENAMED
        ? [[path, before.agents.find(({ dir }) => dir === join(root, details?.from ?? ''))] as const]
        : [],
    ),
  );
  const readers = allReadersOf(after).map((now) => {
    // A directory that only now counts as an agent has been given its stores all along.
    const agent =
      renamed.get(now.agent.dir) ??
      byPlace.get(placeOf(after, now.agent)) ??
      counterpartOf(now.agent) ??
      (isDir(files, now.agent.dir) ? now.agent : undefined);
    return { was: readerAt(before, agent, now), now };
  });
  const formerSelf = new Map(readers.map(({ was, now }) => [now, was]));
  const present = new Set(formerSelf.values());
  const pairs = [
    ...readers,
    ...allReadersOf(before).flatMap((was) => (present.has(was) ? [] : { was, now: undefined })),
  ];
  const stores = unique(
    pairs.flatMap(({ was, now }) =>
      [...dirsOf(was), ...dirsOf(now)].filter(
        (dir) => writesTo(plan, dir) || !dirsOf(was).includes(dir) || !dirsOf(now).includes(dir),
      ),
    ),
  );

  const concerned = new Set(stores);
  const only = (one: Reader | undefined, isElsewhere: (key: string) => boolean) =>
    (one?.stores ?? [])
      .filter(({ dir }) => concerned.has(dir))
      .flatMap(memoriesIn)
      .filter(({ key }) => !isElsewhere(key));
  return {
    before,
    after,
    readers,
    stores,
    gainedBy: memoize((now: Reader) => {
      const was = formerSelf.get(now);
      const fresh = only(now, (key) => was !== undefined && holds(was, key));
      const stores =
        fresh.length > 0 ? storesMeantFor(before, { agent: was?.agent, subagent: now.subagent }) : [];
      return fresh.filter(
        ({ key, store }) => !holds({ stores: stores.filter(({ dir }) => dir === store) }, key),
      );
    }),
    lostBy: (now) => only(formerSelf.get(now), (key) => reaches(now, key)),
  };
}

/** The memories that some reader can reach today, and no reader can reach after the plan. */
export function orphansOf({ before, after, stores }: Effect): Memory[] {
  const concerned = new Set(stores);
  const givenIn = (fleet: Fleet, isConcerned: boolean) =>
    unique(allReadersOf(fleet).flatMap((reader) => reader.stores)).filter(
      ({ dir }) => concerned.has(dir) === isConcerned,
    );
  const reached = new Set(
    givenIn(after, true).flatMap(({ holdings }) => [...holdings().reached.keys(), ...holdings().entries]),
  );
  const others = { stores: givenIn(after, false) };
  return givenIn(before, true)
    .flatMap(memoriesIn)
    .filter(({ key }) => !reached.has(key) && !reaches(others, key));
}

/** The memories that are reachable today, and past an index's cap after the plan. `store` is where each is then. */
export const cutsOf = ({ readers, lostBy }: Effect): Memory[] =>
  readers.flatMap(({ now }) =>
    lostBy(now).flatMap((memory) => {
      const store = now.stores.find(({ holdings }) => holdings().cut.has(memory.key));
      return store ? { ...memory, store: store.dir } : [];
    }),
  );
