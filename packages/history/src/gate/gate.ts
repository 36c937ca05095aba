import { isInside, listOf, MemfleetError, unique } from '@memfleet/base/files';
import { type Environment, environmentOf, type Fleet, showPath } from '@memfleet/model';
import { ANNOUNCED, type Announced, type Note, type Plan, type ReversalPlan } from '../plan/index.ts';
import { cutsOf, type Effect, effectOf, inWords, type Memory, orphansOf } from './effect.ts';
import { gainsFromOthers, harmElsewhere, writesToOthers } from './elsewhere.ts';
import { assertNoGitConflict, storesGettingCredentials } from './in-repo.ts';
import { takenFromClients } from './other-clients.ts';
import { harmsOfUndo } from './undo/harms.ts';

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
  assertNoGitConflict(effect, plan);
  const exposing = storesGettingCredentials(effect, plan).find(
    (dir) => !announcedIn(plan, 'exposes').has(dir),
  );
  if (exposing)
    throw new MemfleetError('would get a credential, which must not enter the repo', {
      code: 'unsafe-change',
      file: exposing,
      nextStep: "Take the credential out of the memory, its file's name and the headings over its entry.",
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

  const cureIn = (checkout: string) =>
    [...gives].some((dir) => isInside(fleet.root, dir))
      ? `${checkout} gets them back once it has the commit of this change.`
      : `Give ${checkout} the same settings first, or remove it.`;
  const harm = harmElsewhere(effect, plan, leaves).find(({ isSameProject }) => !isSameProject || !onlyHere);
  if (harm)
    throw new MemfleetError(harm.words, {
      code: 'needs-answer',
      file: harm.store,
      nextStep: harm.isSameProject
        ? `${cureIn(showPath(fleet, harm.root))} Where the command has --only-here, that goes on all the same.`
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
  const [harm] = force ? [] : harmsOfUndo(effect, plan);
  if (harm)
    throw new MemfleetError(harm.words, {
      code: 'needs-answer',
      file: harm.store,
      nextStep: `${harm.cure ?? 'Keep the change'}, or add --force to undo it all the same.`,
    });
  passed.add(plan.changes);
  const ofMemories = changesIn(effect, () => false).map(
    ({ kind, words }): Note => ({
      level: kind === 'gain' ? 'info' : 'warning',
      message: `After the undo, ${words}.`,
    }),
  );
  const ofCredentials = storesGettingCredentials(effect, plan).map(
    (dir): Note => ({
      level: 'warning',
      message: `This puts a credential back in ${showPath(fleet, dir)}, which is in the repo.`,
    }),
  );
  return [...ofMemories, ...ofCredentials, ...takenFromClients(effect, plan)];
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
