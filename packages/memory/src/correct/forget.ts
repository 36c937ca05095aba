import { join } from 'node:path';
import { listOf, plural } from '@memfleet/base/files';
import { Draft } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import {
  filesLinkedFrom,
  indexWithout,
  isFold,
  isPublic,
  MEMORIES_FORGOTTEN,
  memoriesIn,
  readIndexFile,
  readStore,
  removeMemories,
  removeMoved,
  SET_ASIDE_NAME,
  unfold,
} from '@memfleet/model/store';
import { linkUnsorted, ownUnsorted } from '@memfleet/split';
import { warnOfOtherReaders } from '../hand-over.ts';
import type { MemoryPlan } from '../move.ts';
import { type Match, matchesIn, noMatch, type Selection } from '../select.ts';
import { chosenStores, type StoreChoice } from '../stores.ts';
import { indexNewOrphans } from '../tidy/orphans.ts';

/** Takes memories out of their stores. The journal keeps their text, for `memory restore` and `undo`. */
export function planForget(fleet: Fleet, selection: Selection, options: StoreChoice = {}): MemoryPlan {
  const draft = new Draft(fleet.files, fleet.root);
  const matches = matchesIn(fleet, chosenStores(fleet, options), selection);
  if (matches.length === 0) throw noMatch(selection);
  for (const match of matches) {
    const { store, dir, memories } = match;
    const what =
      dir === store.dir
        ? plural(memories.length, 'memory', 'memories')
        : plural(memories.length, 'unsorted copy', 'unsorted copies');
    draft.say(`Forget ${what} of ${store.name}.`, { gives: [store.dir], drops: [store.dir] });
    forgetAndMend(draft, fleet, match);
    warnOfOtherReaders(draft, fleet, store);
  }
  const memories = matches.flatMap((match) => match.memories);
  const standing = memories.filter((one) => one.standing).length;
  if (standing > 0)
    draft.warn(`${plural(standing, 'of them is', 'of them are')} standing, and meant for every task.`);
  const isSynced = matches.some(({ store }) => !isPublic(fleet, store.dir));
  draft.note(
    `\`memfleet memory restore\` with the same glob brings them back.${isSynced ? ' The next sync forgets them on your other machines.' : ''}`,
  );
  return { ...draft.finish(), memories };
}

/** Removes the matched memories. Returns the ids of the other memories that still link to them. */
export function forget(draft: Draft, { store: owner, dir, includes }: Match): string[] {
  unfold(draft, dir, includes);
  const store = readStore(draft.files, dir);
  const memories = store.memories.filter(
    (memory) => !isFold(store, memory.file) && includes({ store, memory }),
  );
  const files = new Set(memories.flatMap(({ file }) => file ?? []));
  const linking = memoriesIn(store).filter(
    (one) =>
      !memories.includes(one.memory) &&
      one.memory.id !== SET_ASIDE_NAME &&
      filesLinkedFrom(one.store, one.memory).some((file) => files.has(file)),
  );
  const aside = readIndexFile(store, SET_ASIDE_NAME);
  const setAside = aside.memories.flatMap(({ id, entries }) => (files.has(id) ? entries : []));

  (dir === owner.dir ? removeMemories : removeMoved)(draft, store, memories);
  if (setAside.length > 0) draft.write(join(dir, SET_ASIDE_NAME), indexWithout(aside, setAside));
  if (dir !== owner.dir) linkUnsorted(draft, owner.dir, ownUnsorted(owner.dir, new Map()));
  draft.record({ kind: MEMORIES_FORGOTTEN, path: owner.dir });
  return linking.map(({ memory }) => memory.id);
}

/** Also names the links that break, and leaves no other file unreachable. */
export function forgetAndMend(draft: Draft, fleet: Fleet, match: Match): void {
  const linking = forget(draft, match);
  indexNewOrphans(draft, fleet, match.store);
  if (linking.length > 0)
    draft.note(`These memories of ${match.store.name} still link to what is forgotten: ${listOf(linking)}.`);
}
