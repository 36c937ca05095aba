// Memories that lose a reader in an undo, because of something that happened after the change.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { memoize } from '@memfleet/base/files';
import { type Fleet, isUserStore, storesOf, teamStoreOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { type JournalEntry, listJournals, Overlay, type ReversalPlan } from '../../plan/index.ts';
import { checkoutsUsing } from '../checkouts.ts';
import { type Effect, inWords, orphansOf } from '../effect.ts';
import { holdingsOf } from '../holdings.ts';
import { isDelivered } from '../readers.ts';
import type { Harm } from './harm.ts';

/**
 * Agents that the undo leaves with no store. git may have brought settings that switch auto-memory off and rely on the
 * store that the undo takes away.
 */
export const leftWithNoStore = ({ readers, lostBy }: Effect) =>
  readers.flatMap(({ was, now }) => {
    const [lost] = was?.hasOwnStore && !now.hasOwnStore ? lostBy(now) : [];
    return lost ? { store: lost.store, words: `${now.name} would be left with no memory of its own` } : [];
  });

/** Memories that a sync may only have brought again: an undo since then may have taken their other copies. */
export function leftByOtherUndo(effect: Effect, { journal, entry }: ReversalPlan): Harm[] {
  const orphans = journal.command === 'sync' ? orphansOf(effect) : [];
  // An undo renames its journal, which sets the file's ctime.
  const wasUndoneSince = ({ id, status, file }: JournalEntry) =>
    id < entry.id && status === 'undone' && statSync(file).ctimeMs > Date.parse(journal.time);
  const other = orphans[0] && listJournals(dirname(entry.file)).find(wasUndoneSince);
  return orphans[0] && other
    ? [
        {
          store: orphans[0].store,
          words: `change ${other.id} was undone after that sync, and no agent would be left with ${inWords(orphans)}`,
        },
      ]
    : [];
}

/**
 * Agents that lose memories when an eject is undone. An eject only copies memories, so a loss means that the hooks
 * which should come back are on another branch.
 */
export const unsharedBy = ({ readers, lostBy }: Effect, { journal }: ReversalPlan) =>
  (journal.command === 'eject' ? readers : []).flatMap(({ now }) => {
    const lost = now.subagent ? [] : lostBy(now);
    return lost[0] ? { store: lost[0].store, words: `${now.name} would lose ${inWords(lost)}` } : [];
  });

/** What a subagent has saved in a `memory: user` store since it got that, by a rename or by `--merge-subagent`. */
export function leftInUserStore(effect: Effect, { journal }: ReversalPlan): Harm[] {
  const { before } = effect;
  // What the store had when the merge ended is as well off after the undo as it was before the merge.
  const isNewerIn = memoize((dir: string): ((key: string) => boolean) => {
    const index = join(dir, INDEX_NAME);
    if (!storesOf(before).some((store) => store.dir === dir && isUserStore(before, store)))
      return () => false;
    if (!journal.changes.some(({ path }) => path === index))
      return () => (before.files.stat(index)?.mtimeMs ?? 0) > Date.parse(journal.time);
    const { reached } = holdingsOf(new Overlay(before.files, journal.changes), dir, 'raw');
    return (key) => !reached.has(key);
  });
  const orphans = ['agent rename', 'split', 'migrate'].includes(journal.command) ? orphansOf(effect) : [];
  const lost = orphans.filter(
    ({ store, key }) => journal.command === 'agent rename' || isNewerIn(store)(key),
  );
  const words = `no agent would be left with ${inWords(lost)}`;
  return lost[0]
    ? [{ store: lost[0].store, words, cure: 'Copy them to the store that the subagent had before' }]
    : [];
}

/**
 * Memories that were saved or corrected in the shared store, where the undo takes that store from the agents that it
 * knows of. A copy of an agent or of the repo would keep it, and pass it on to new agents.
 */
export function leftToCopies({ before, after, readers, lostBy }: Effect): Harm[] {
  const sharedIn = (fleet: Fleet) => storesOf(fleet).filter(({ kind }) => kind === 'shared');
  return sharedIn(before).flatMap(({ dir: store }) => {
    const lost = readers.flatMap(({ now }) => lostBy(now)).filter((one) => one.store === store);
    if (lost.length === 0) return [];
    const { held } = holdingsOf(after.files, store, 'hook');
    const left = lost.filter(({ key }) => held.has(key));
    if (left.length === 0) return [];
    const keeper =
      sharedIn(after).find(({ dir }) => dir === store)?.agents[0]?.name ??
      checkoutsUsing(before, [store]).map(({ fleet }) => `the checkout ${fleet.root}`)[0];
    return keeper
      ? { store, words: `${keeper} would keep the shared store, and be left alone with ${inWords(left)}` }
      : [];
  });
}

/** Memories that others have put in the team store since, where the undo takes away the hooks that deliver it. */
export function leftInTeamStore({ before, after }: Effect, { journal }: ReversalPlan): Harm[] {
  const store = teamStoreOf(before);
  if (!isDelivered(before, store) || isDelivered(after, store)) return [];
  const path = join(store, INDEX_NAME);
  const index = journal.changes.find((change) => change.path === path);
  // A change that only added the hooks has no text of the index. Any memory may then be new.
  if (!index && (before.files.stat(path)?.mtimeMs ?? 0) < Date.parse(journal.time)) return [];
  const original = { path, before: undefined, after: index?.before, private: false };
  const earlier = holdingsOf(new Overlay(after.files, [original]), store, 'hook').reached;
  const left = [...holdingsOf(after.files, store, 'hook').reached].flatMap(([key, title]) =>
    earlier.has(key) ? [] : { key, title, store },
  );
  const words = `nobody in the team would be given ${inWords(left)}`;
  return left[0] ? [{ store, words, cure: 'Take your own memories back with `memfleet memory move`' }] : [];
}
