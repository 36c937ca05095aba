import { groupBy, listOf, memoize, plural, unique } from '@memfleet/base/files';
import { type Fleet, keyOfStore, otherProjectOn, placeOf, storeOf } from '@memfleet/model';
import { writesBy } from '@memfleet/model/transcripts';
import type { Plan } from '../plan/index.ts';
import { checkoutsUsing, type OtherCheckout } from './checkouts.ts';
import { type Effect, effectOf, type Memory, writesTo } from './effect.ts';
import { allReadersOf, counterpartsIn, type Reader, reaches, readerAt } from './readers.ts';

/** What a plan does to another checkout, and does not do to this one. */
interface Harm {
  root: string;
  isSameProject: boolean;
  store: string;
  words: string;
}

/**
 * The other projects' stores that the plan writes to. A project made from another still names the original's stores
 * until it is split, even where auto-memory is off.
 */
export const writesToOthers = (
  { before }: Effect,
  plan: Plan,
  leaves: Set<string>,
): Pick<Harm, 'store' | 'words'>[] =>
  allReadersOf(before).flatMap(({ agent, subagent, stores }) =>
    (subagent ? [] : unique([...stores.map(({ dir }) => dir), storeOf(before, agent)])).flatMap((dir) => {
      const other = writesTo(plan, dir) && !leaves.has(dir) ? otherProjectOn(before, dir, agent) : undefined;
      return other?.through === 'setting' && !other.isHere
        ? { store: dir, words: `this store ${other.isUnsure ? 'may belong' : 'belongs'} to ${other.name}` }
        : [];
    }),
  );

/** The other projects' stores that an agent would start to read: as a new agent, or after a split is undone. */
export const gainsFromOthers = ({ after, readers, gainedBy }: Effect): Pick<Harm, 'store' | 'words'>[] =>
  readers.flatMap(({ now }) =>
    unique(now.subagent ? [] : gainedBy(now).map(({ store }) => store)).flatMap((store) => {
      const other = otherProjectOn(after, store, now.agent);
      return other?.through === 'setting' && !other.isHere
        ? { store, words: `${now.name} would come to read the memories of ${other.name}` }
        : [];
    }),
  );

export const harmElsewhere = (here: Effect, plan: Plan, leaves: Set<string>): Harm[] =>
  checkoutsUsing(here.before, here.stores).flatMap((checkout) => {
    const { fleet, isSameProject } = checkout;
    const harm =
      changedReaders(here, plan, checkout, leaves) ?? newMate(here, checkout) ?? savedThere(here, checkout);
    return harm ? { ...harm, root: fleet.root, isSameProject } : [];
  });

function changedReaders(
  here: Effect,
  plan: Plan,
  { fleet, isSameProject }: OtherCheckout,
  leaves: Set<string>,
) {
  const there = effectOf(fleet, plan);
  const counterpartOf = counterpartsIn(here.before, fleet);
  const successors = new Map(here.readers.map(({ was, now }) => [was, now]));
  const twinOf = (reader: Reader) => {
    const was = readerAt(here.before, counterpartOf(reader.agent), reader);
    return was && successors.get(was);
  };
  // In another checkout of the same project, a gain or a loss is harmless if the same agent has it here too.
  const isHarm = {
    lose: (twin: Reader | undefined, { key, store }: Memory) =>
      isSameProject ? twin && reaches(twin, key) : !leaves.has(store),
    gain: (twin: Reader | undefined, { key }: Memory) => !isSameProject || (twin && !reaches(twin, key)),
  };
  for (const verb of ['lose', 'gain'] as const) {
    const harmed = there.readers.flatMap(({ was, now }) => {
      const twin = isSameProject && was ? twinOf(was) : undefined;
      const memories = verb === 'lose' ? there.lostBy(now) : there.gainedBy(now);
      return memories
        .filter((memory) => isHarm[verb](twin, memory))
        .map((memory) => ({ ...memory, name: now.name }));
    });
    if (!harmed[0]) continue;
    const [names, keys] = [unique(harmed.map(({ name }) => name)), unique(harmed.map(({ key }) => key))];
    return {
      store: harmed[0].store,
      words: `${listOf(names)} in ${nameOf(fleet, isSameProject)} would ${verb} ${plural(keys.length, 'memory', 'memories')}`,
    };
  }
  return undefined;
}

/** Even an empty store must not go to an agent here while another agent names it there. */
function newMate({ before, after, readers }: Effect, { fleet, isSameProject }: OtherCheckout) {
  const theirs = groupBy(fleet.agents, (agent) => storeOf(fleet, agent));
  for (const { was, now } of readers) {
    const store = storeOf(after, now.agent);
    if (keyOfStore(store) || now.agent.isRoot || (was && storeOf(before, was.agent) === store)) continue;
    const mate = theirs
      .get(store)
      ?.find((agent) => !isSameProject || placeOf(fleet, agent) !== placeOf(after, now.agent));
    if (mate)
      return {
        store,
        words: `${now.name} would share this store with ${mate.name} in ${nameOf(fleet, isSameProject)}`,
      };
  }
  return undefined;
}

/** A project that was made from this one saves in its stores until it is split. Those must not get a new reader. */
function savedThere({ readers, gainedBy }: Effect, { fleet, isSameProject }: OtherCheckout) {
  const gained = (isSameProject ? [] : readers).flatMap(({ now }) =>
    unique(gainedBy(now).map(({ store }) => store)).map((store) => ({ store, name: now.name })),
  );
  const hasSaved = memoize((dir: string) => writesBy(fleet, dir).length > 0);
  const { store, name } = gained.find((one) => hasSaved(one.store)) ?? {};
  return store
    ? { store, words: `${name} would come to read what ${nameOf(fleet, false)} has saved in this store` }
    : undefined;
}

const nameOf = ({ root }: Fleet, isSameProject: boolean) =>
  isSameProject ? `the checkout ${root}` : `the other project ${root}`;
