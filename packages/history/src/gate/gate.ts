import { basename, dirname } from 'node:path';
import { excerpt, listOf, MemfleetError, plural, unique, uniqueBy } from '@memfleet/base/files';
import {
  type Environment,
  environmentOf,
  type Fleet,
  isInOurFolder,
  showPath,
  storeOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { ANNOUNCED, type Announced, type Note, type Plan, type ReversalPlan } from '../plan/index.ts';
import { cutsOf, type Effect, effectOf, type Memory, orphansOf } from './effect.ts';
import { gainsFromOthers, harmElsewhere, writesToOthers } from './elsewhere.ts';
import { takenFromClients } from './other-clients.ts';

export interface GateOptions {
  /** Lets a plan pass although agents in other checkouts of this project lose or gain memories by it. */
  onlyHere?: boolean;
}

export const SPLIT_FIRST = 'Run `memfleet split` first, which settles whose it is.';

const passed = new WeakSet<Plan['changes']>();

export const hasPassed = ({ changes }: Plan): boolean => passed.has(changes);

const announcedIn = ({ operations = [] }: Plan, effect: keyof Announced): Set<string> =>
  new Set(
    operations.flatMap(({ kind, path, details }) =>
      kind === ANNOUNCED && details?.effect === effect ? path : [],
    ),
  );

function inWords(all: Memory[]): string {
  const memories = uniqueBy(all, ({ key }) => key);
  return `${plural(memories.length, 'memory', 'memories')}, such as "${excerpt(memories[0]?.title ?? '', 50)}"`;
}

/** Each way in which the readers of memories change, in words. `isSaid` leaves out what the plan has said itself. */
function changesIn(effect: Effect, isSaid: (kind: 'gives' | 'drops', memory: Memory) => boolean) {
  const gains = effect.readers
    .map(({ now }) => ({
      name: now.name,
      memories: effect.gainedBy(now).filter((one) => !isSaid('gives', one)),
    }))
    .filter(({ memories }) => memories.length > 0);
  const cuts = cutsOf(effect);
  const isCut = new Set(cuts.map(({ key }) => key));
  const orphans = orphansOf(effect).filter((one) => !isCut.has(one.key) && !isSaid('drops', one));
  const gained = gains.flatMap(({ memories }) => memories);
  const all = [
    { kind: 'cut', memories: cuts, words: 'the cap of an index would cut off' },
    { kind: 'orphan', memories: orphans, words: 'no agent would be given' },
    {
      kind: 'gain',
      memories: gained,
      words: `${listOf(unique(gains.map(({ name }) => name)))} would come to read`,
    },
  ];
  return all.flatMap(({ kind, memories, words }) =>
    memories[0] ? { kind, store: memories[0].store, words: `${words} ${inWords(memories)}` } : [],
  );
}

/**
 * Compares who can read each memory before and after a plan, in this checkout and in the others on this machine. It
 * throws at a new reader, or at the loss of the last one, that the plan has not announced. The caller may know
 * `ownStores` to be this project's, where the records here do not. What another coding client loses is added to the
 * plan's notes.
 */
export function passGate(
  fleet: Fleet,
  plan: Plan,
  { onlyHere }: GateOptions = {},
  ownStores: string[] = [],
): void {
  if (plan.changes.length === 0 || hasPassed(plan)) return;
  const effect = effectOf(fleet, plan);
  const [gives, drops, leaves] = [
    announcedIn(plan, 'gives'),
    announcedIn(plan, 'drops'),
    announcedIn(plan, 'leaves'),
  ];
  const [foreign] = [...writesToOthers(effect, plan, leaves), ...gainsFromOthers(effect)].filter(
    ({ store }) => !ownStores.includes(store),
  );
  if (foreign)
    throw new MemfleetError(foreign.words, {
      code: 'needs-answer',
      file: foreign.store,
      nextStep: SPLIT_FIRST,
    });
  const [change] = changesIn(effect, (kind, { store }) =>
    kind === 'gives' ? gives.has(store) : drops.has(store) || leaves.has(store),
  );
  if (change)
    throw new MemfleetError(`${change.words}, and the plan does not say so`, {
      code: 'unsafe-change',
      file: change.store,
      nextStep:
        change.kind === 'cut'
          ? 'Run `memfleet memory tidy` first.'
          : 'Nothing was changed. `memfleet lint` may show what is wrong with this store.',
    });

  const harm = harmElsewhere(effect, plan, leaves).find(({ isSameProject }) => !isSameProject || !onlyHere);
  if (harm)
    throw new MemfleetError(harm.words, {
      code: 'needs-answer',
      file: harm.store,
      nextStep: harm.isSameProject
        ? `Give ${showPath(fleet, harm.root)} the same settings first, or remove it. Where the command has --only-here, that goes on all the same.`
        : `Run \`memfleet split\` in ${harm.root} first, which gives that project its own stores.`,
    });
  plan.notes.push(...takenFromClients(effect, plan));
  passed.add(plan.changes);
}

/**
 * The gate for an undo. An undo announces nothing, since it restores an earlier state, so this returns notes on how its
 * readers change.
 */
export function passGateInReverse(
  fleet: Fleet,
  plan: ReversalPlan,
  { force }: { force?: boolean } = {},
): Note[] {
  const effect = effectOf(fleet, plan);
  // An undo also writes to the store of an agent that is gone here. Another checkout may still have that agent.
  const written = plan.changes.flatMap(({ path }) => (basename(path) === INDEX_NAME ? dirname(path) : []));
  const stores = unique([
    ...effect.stores,
    ...written.filter((dir) => !basename(dirname(dir)).startsWith('agent-memory')),
  ]);
  const [harm] = force
    ? []
    : [
        ...harmElsewhere({ ...effect, stores }, plan, new Set()),
        ...gainsFromOthers(effect),
        ...leftWithNoStore(effect),
        ...unsharedBy(effect, plan),
        ...returnedTwice(effect, plan),
      ];
  if (harm)
    throw new MemfleetError(harm.words, {
      code: 'needs-answer',
      file: harm.store,
      nextStep: 'Keep the change, or add --force to undo it all the same.',
    });
  passed.add(plan.changes);
  const ofMemories = changesIn(effect, () => false).map(
    ({ kind, words }): Note => ({
      level: kind === 'gain' ? 'info' : 'warning',
      message: `After the undo, ${words}.`,
    }),
  );
  return [...ofMemories, ...takenFromClients(effect, plan)];
}

/**
 * The environment for the gate. Undefined if the caller gave another state directory and no environment, since the home
 * directory is then unknown.
 */
export function environmentIn(options: {
  stateDir: string;
  environment?: Environment;
}): Environment | undefined {
  const own = environmentOf();
  return options.environment ?? (own.stateDir === options.stateDir ? own : undefined);
}

/**
 * Agents that the undo leaves with no store. git may have brought settings that switch auto-memory off and rely on the
 * store that the undo takes away.
 */
const leftWithNoStore = ({ readers, lostBy }: Effect) =>
  readers.flatMap(({ was, now }) => {
    const [lost] = was?.hasOwnStore && !now.hasOwnStore ? lostBy(now) : [];
    return lost ? { store: lost.store, words: `${now.name} would be left with no memory of its own` } : [];
  });

/**
 * Agents that lose memories when an eject is undone. An eject only copies memories, so a loss means that the hooks
 * which should come back are on another branch.
 */
const unsharedBy = ({ readers, lostBy }: Effect, { journal }: ReversalPlan) =>
  (journal.command === 'eject' ? readers : []).flatMap(({ now }) => {
    const lost = now.subagent ? [] : lostBy(now);
    return lost[0] ? { store: lost[0].store, words: `${now.name} would lose ${inWords(lost)}` } : [];
  });

/**
 * Retired agents that the undo would bring back a second time. git or a backup may have restored the agent already,
 * perhaps under another name.
 */
const returnedTwice = ({ before, after }: Effect, { journal }: ReversalPlan) =>
  (journal.command === 'agent retire' ? after.agents : []).flatMap((agent) => {
    const store = storeOf(after, agent);
    const isBack =
      !before.agents.some(({ name }) => name === agent.name) && isInOurFolder(after.files, agent, store);
    const twin = isBack && before.agents.find((one) => storeOf(before, one) === store);
    return twin
      ? { store, words: `${twin.name} has the store of ${agent.name} now, and the two would share it` }
      : [];
  });
