import { join } from 'node:path';
import { plural, readText } from '@memfleet/base/files';
import { applyEdits, type Edit } from '@memfleet/base/markdown';
import { Draft } from '@memfleet/history/plan';
import { type Fleet, foldOptionsFor } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  appended,
  type Entry,
  fullnessOf,
  isFold,
  lineFor,
  markOffset,
  noteOf,
  openStore,
  PIN,
  readStore,
  unfold,
  withoutPin,
} from '@memfleet/model/store';
import type { MemoryPlan } from './move.ts';
import { makeRoomIn } from './room.ts';
import { type Match, matchesIn, noMatch, type Selection } from './select.ts';
import { chosenStores, type StoreChoice } from './stores.ts';

export interface PinOptions extends StoreChoice {
  /** Takes the pin away. */
  remove?: boolean;
}

/** Pins memories, so that they are the last to be folded, and brings back any that do not load. */
export function planPin(fleet: Fleet, selection: Selection, options: PinOptions = {}): MemoryPlan {
  const draft = new Draft(fleet.files, fleet.root);
  const all = matchesIn(fleet, chosenStores(fleet, options), selection);
  if (all.length === 0) throw noMatch(selection);
  const matches = all.filter(({ dir, store }) => dir === store.dir);
  if (matches.length < all.length)
    draft.note(
      'Unsorted copies are left as they are. `memfleet memory move` or `share` gives such a memory an owner.',
    );

  for (const match of matches) {
    const count = mark(draft, match, options.remove ?? false);
    if (count > 0)
      draft.say(
        `${options.remove ? 'Unpin' : 'Pin'} ${plural(count, 'memory', 'memories')} of ${match.store.name}.`,
      );
    // A pin is no reason to fold an index that still loads whole.
    const text = readText(draft.files, join(match.dir, INDEX_NAME)) ?? '';
    if (!options.remove && fullnessOf(text, foldOptionsFor(fleet, match.store)) > 1)
      makeRoomIn(draft, fleet, match.store);
  }
  return { ...draft.finish(), memories: matches.flatMap(({ memories }) => memories) };
}

function mark(draft: Draft, { dir, includes }: Match, isRemoval: boolean): number {
  const isPinned = ({ text }: Entry) => text.includes(PIN);
  unfold(
    draft,
    dir,
    (one, hasNewer) => includes(one) && (isRemoval ? one.memory.entries.some(isPinned) : !hasNewer),
  );
  const store = readStore(draft.files, dir);
  const memories = store.memories.filter(
    (memory) =>
      !isFold(store, memory.file) &&
      includes({ store, memory }) &&
      memory.entries.some(isPinned) === isRemoval,
  );
  const edits = memories.flatMap(({ entries }) =>
    isRemoval ? entries.map(unpinned) : entries.slice(0, 1).map(pinned),
  );
  const lines = memories
    .filter(({ entries }) => entries.length === 0)
    .map((memory) => `${lineFor(memory.id, noteOf(store, memory))} ${PIN}`);
  if (memories.length === 0) return 0;
  openStore(draft, dir);
  draft.write(join(dir, INDEX_NAME), appended(applyEdits(store.indexText, edits), lines.join('\n')), {
    private: true,
  });
  return memories.length;
}

function pinned({ passage, text }: Entry): Edit {
  const at = markOffset(passage, text);
  return { start: passage.start + at, end: passage.start + at, text: ` ${PIN}` };
}

const unpinned = ({ passage, text }: Entry): Edit => ({
  ...passage,
  text: withoutPin(text).replaceAll(PIN, ''),
});
