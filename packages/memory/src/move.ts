import { listOf, MemfleetError, plural } from '@memfleet/base/files';
import { Draft, type Plan } from '@memfleet/history/plan';
import { assertChangeable, type Fleet, type FleetStore, storesOf } from '@memfleet/model';
import { readStore } from '@memfleet/model/store';
import { connectShared, sharedStoreOf, unsharedStoresOf } from '@memfleet/split';
import type { MemoryInfo } from './describe.ts';
import { handOver, warnOfOtherReaders } from './hand-over.ts';
import { matchesIn, noMatch, type Selection } from './select.ts';
import { assertUncontested, chosenStores, type StoreChoice, unknownStore } from './stores.ts';
import { indexNewOrphans } from './tidy/orphans.ts';

export interface MemoryPlan extends Plan {
  /** The memories that it concerns, as they are now. */
  memories: MemoryInfo[];
}

export interface MoveOptions extends StoreChoice {
  /** An agent, or a subagent that has a memory. */
  to: string;
}

export interface ShareOptions extends StoreChoice {
  /** Shares through `.claude/memory/` in the repo, in place of the private store. */
  team?: boolean;
}

/** The store of one agent or subagent, which no other reads. */
export function ownStoreOf(fleet: Fleet, name: string): FleetStore {
  const all = storesOf(fleet).filter(({ owners }) => owners.length > 0);
  const store = all.find((one) => one.name === name) ?? all.find(({ owners }) => owners.includes(name));
  if (!store && (name === 'team' || name === 'shared'))
    throw new MemfleetError(`the ${name} store is no agent's`, {
      code: 'usage',
      nextStep: `Use \`memfleet memory share${name === 'team' ? ' --team' : ''}\`.`,
    });
  if (!store) throw unknownStore(fleet, name);
  if (store.kind === 'agent' && store.owners.length > 1)
    throw new MemfleetError(`${name} has no store of its own: ${listOf(store.owners)} read the same one`, {
      code: 'unsafe-change',
      file: store.dir,
      nextStep: 'Run `memfleet split` first.',
    });
  assertUncontested(fleet, store.dir);
  return store;
}

/** Memories that are already in the target store are skipped, so that a command can be run twice. */
function moveTo(
  draft: Draft,
  fleet: Fleet,
  selection: Selection,
  to: Parameters<typeof handOver>[3],
  choice: StoreChoice,
) {
  const matches = matchesIn(fleet, chosenStores(fleet, choice), selection);
  const isThere = () =>
    matchesIn(
      fleet,
      storesOf(fleet).filter(({ dir }) => dir === to.dir),
      selection,
    ).length > 0;
  if (matches.length === 0 && !isThere()) throw noMatch(selection);
  const moving = matches.filter(({ dir }) => dir !== to.dir);
  handOver(draft, fleet, moving, to);
  for (const { store } of moving) {
    indexNewOrphans(draft, fleet, store);
    warnOfOtherReaders(draft, fleet, store, to);
  }
  return moving.flatMap(({ memories }) => memories);
}

/** Hands memories over to one agent or subagent. */
export function planMove(fleet: Fleet, selection: Selection, options: MoveOptions): MemoryPlan {
  const draft = new Draft(fleet.files, fleet.root);
  const to = ownStoreOf(fleet, options.to);
  const memories = moveTo(draft, fleet, selection, to, options);
  if (!to.via)
    draft.warn(`Auto-memory is off for ${to.name}, so nothing in its store loads.`, {
      drops: storesOf(fleet)
        .filter(({ name }) => memories.some(({ store }) => store === name))
        .map(({ dir }) => dir),
    });
  return { ...draft.finish(), memories };
}

/** Moves memories to the store that every agent gets. With none, it only delivers that store to every agent. */
export function planShare(
  fleet: Fleet,
  selection: Selection | undefined,
  options: ShareOptions = {},
): MemoryPlan {
  assertChangeable(fleet);
  const draft = new Draft(fleet.files, fleet.root);
  const store = sharedStoreOf(fleet, options.team ? 'team' : 'shared');
  if (selection !== undefined) assertNothingIsLeftIn(fleet, store.dir);
  const memories =
    selection === undefined ? [] : moveTo(draft, fleet, selection, { ...store, agents: [] }, options);
  connectShared(draft, fleet, store);
  const losing = storesOf(fleet).filter(
    ({ kind, name }) => kind === 'subagent' && memories.some(({ store }) => store === name),
  );
  if (losing.length > 0)
    draft.warn(
      `Only main threads get the shared index, so ${listOf(losing.map(({ name }) => name))} will no longer load these memories.`,
    );
  else if (memories.length > 0) draft.note('Only main threads get the shared index, and subagents do not.');
  return { ...draft.finish(), memories };
}

/** An undo leaves behind what was saved or corrected in the shared store. Sharing another memory must not share those too. */
function assertNothingIsLeftIn(fleet: Fleet, dir: string): void {
  const left = unsharedStoresOf(fleet).includes(dir) ? readStore(fleet.files, dir).memories : [];
  if (left.length > 0)
    throw new MemfleetError(
      `an undo has left ${plural(left.length, 'memory', 'memories')} in the shared store, such as ${left[0]?.id}, which every agent would get too`,
      {
        code: 'needs-answer',
        file: dir,
        nextStep:
          'Run `memfleet split` to return them to their writers, or `memfleet memory share` with no glob to share them.',
      },
    );
}
