import { join, posix } from 'node:path';
import {
  excerpt,
  lineEndingOf,
  listOf,
  MemfleetError,
  readExactText,
  uniqueBy,
  withLineEnding,
} from '@memfleet/base/files';
import { applyEdits } from '@memfleet/base/markdown';
import { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { type Located, openStore, pathInStore, renewFoldLines } from '@memfleet/model/store';
import type { MemoryPlan } from '../move.ts';
import { makeRoomIfCut } from '../room.ts';
import { matchesIn, noMatch, type Selection } from '../select.ts';
import { chosenStores, memoriesAt, type StoreChoice } from '../stores.ts';
import { trueEntry, withTrueDescription } from './summary.ts';

/** A memory's topic file or, if it has none, its entry. */
interface Editable {
  name: string;
  text: string;
}

interface EditOptions extends StoreChoice {
  /** The text that `editableOf` gave, and what the user has made of it. */
  before: string;
  after: string;
}

const textOf = ({ store, memory: { file, entries } }: Located) =>
  file ? (readExactText(store.files, pathInStore(store.dir, file)) ?? '') : `${entries[0]?.text}\n`;

/** The one memory that is chosen, in each store that has a copy. */
function copiesOf(fleet: Fleet, selection: Selection, choice: StoreChoice) {
  const matches = matchesIn(fleet, chosenStores(fleet, choice), selection);
  const copies = matches.flatMap((match) =>
    memoriesAt(fleet, match.dir)
      .filter(match.includes)
      .map((located) => ({ match, located })),
  );
  const [first, second] = uniqueBy(copies, ({ located }) => textOf(located));
  if (!first) throw noMatch(selection);
  const memories = matches.flatMap((match) => match.memories);
  if (second || copies.length > matches.length)
    throw new MemfleetError(
      `more than one memory matches: ${listOf(memories.map(({ store, id, title }) => `${id} of ${store} ("${excerpt(title, 40)}")`))}`,
      {
        code: 'usage',
        nextStep: 'Give one of these names, and --agent if several stores have it.',
      },
    );
  return { copies, memories, first: first.located };
}

export function editableOf(fleet: Fleet, selection: Selection, choice: StoreChoice = {}): Editable {
  const { first } = copiesOf(fleet, selection, choice);
  return { name: posix.basename(first.memory.file ?? 'entry.md'), text: textOf(first) };
}

/** Writes a memory's new text, and keeps its entry true. */
export function planEdit(
  fleet: Fleet,
  selection: Selection,
  { before, after, ...choice }: EditOptions,
): MemoryPlan {
  const { copies, memories, first } = copiesOf(fleet, selection, choice);
  if (textOf(first) !== before)
    throw new MemfleetError('this memory has changed since the editor opened', {
      code: 'changed-meanwhile',
      nextStep: 'Edit it again.',
    });
  if (!after.trim())
    throw new MemfleetError('the text is empty, so nothing was changed', {
      code: 'usage',
      nextStep: '`memfleet memory forget` takes a memory away.',
    });
  const draft = new Draft(fleet.files, fleet.root);
  for (const { match, located } of after === before ? [] : copies) {
    const { store, memory } = located;
    const list = join(store.dir, store.indexName);
    const note = withTrueDescription(before, after);
    if (note === undefined) draft.warn(`Check that the description of ${memory.file} still holds.`);
    const entries = memory.file ? memory.entries : memory.entries.slice(0, 1);
    const edits = entries.map(({ passage, text }) => {
      const next = memory.file
        ? trueEntry(text, before, after)
        : withLineEnding(after.trimEnd(), lineEndingOf(store.indexText));
      if (next === undefined)
        draft.warn(`Check that its entry in ${showPath(fleet, list)} still holds: "${excerpt(text, 100)}"`);
      return { ...passage, text: next ?? text };
    });
    const text = applyEdits(store.indexText, edits);
    openStore(draft, store.dir);
    if (memory.file) draft.write(pathInStore(store.dir, memory.file), note ?? after, { private: true });
    if (text !== store.indexText) draft.write(list, text, { private: true });
    if (store.indexName !== INDEX_NAME) renewFoldLines(draft, store.dir);
    const what = memory.file
      ? `${memory.file}${text === store.indexText ? '' : ' and its entry'}`
      : 'an entry';
    draft.say(`Correct ${what} in ${match.store.name}'s store.`, {
      gives: [match.store.dir],
      drops: [match.store.dir],
    });
    makeRoomIfCut(draft, fleet, match.store);
  }
  return { ...draft.finish(), memories };
}
