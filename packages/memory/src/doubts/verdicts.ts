import { join } from 'node:path';
import { excerpt, groupBy, listOf, plural, readExactText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import type { FleetStore } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  appended,
  captionOf,
  type Entry,
  entriesOf,
  entriesText,
  indexWithout,
  isStanding,
  openStore,
  prepended,
  readStore,
  SET_ASIDE_NAME,
  type Store,
  unfold,
} from '@memfleet/model/store';
import type { Doubt } from './doubts.ts';
import { addKept } from './kept.ts';
import type { TidyPlanFile } from './plan-file.ts';

const SET_ASIDE_LINE = `- [Set aside](${SET_ASIDE_NAME}) — entries that were judged to be repeats or out of date; kept for the record only`;

const quoted = (some: string[]) => listOf(some.map((text) => `"${excerpt(text, 50)}"`));

/** Applies the verdicts on a store's open doubts. Returns how many verdicts matched no open doubt. */
export function applyVerdicts(draft: Draft, store: FleetStore, doubts: Doubt[], plan: TidyPlanFile): number {
  const judged = plan.doubts
    .filter((one) => one.store === store.name && one.entries.some(({ verdict }) => verdict))
    .map(({ id, entries }) => ({
      doubt: doubts.find((doubt) => doubt.id === id && doubt.entries.length === entries.length),
      verdicts: entries.map(({ verdict }) => verdict),
    }));
  const kept = judged.flatMap(({ doubt, verdicts }) =>
    doubt && verdicts.every((one) => one === 'keep') ? doubt.id : [],
  );
  if (kept.length > 0) {
    addKept(draft, store.dir, kept);
    draft.say(`Dismiss ${plural(kept.length, 'doubt')} about ${store.name}'s entries.`);
  }
  const dropped = judged.flatMap(
    ({ doubt, verdicts }) => doubt?.entries.filter((_, at) => verdicts[at] === 'drop') ?? [],
  );
  if (dropped.length > 0) setAside(draft, store, dropped);
  const lost = judged.flatMap(({ doubt, verdicts }) =>
    doubt?.kind === 'in-two-stores' && verdicts.includes('drop') ? doubt.entries : [],
  );
  if (lost.length > 0)
    draft.warn(
      `${store.name} does not get the other store's copy of ${quoted(lost.map(({ text }) => text))}, so a drop leaves it with none in its index. \`memfleet memory share\` gives all agents one copy.`,
    );
  return judged.filter(({ doubt }) => !doubt).length;
}

const lastLineOf = (text: string) => text.trim().split('\n').at(-1)?.trim();

/** An entry's heading, lead-in or table head, as written. */
export const textOver = ({ indexText }: Store, { passage: { parent } }: Entry): string =>
  parent ? indexText.slice(parent.start, parent.end) : '';

/** Moves entries to set-aside.md. Their topic files stay where they are, and the moved entries still link to them. */
export function setAside(
  draft: Draft,
  { dir, name }: FleetStore,
  chosen: { text: string; under: string }[],
): void {
  const plain = ({ text }: { text: string }) => text.replaceAll('\r', '').trim();
  const byText = groupBy(chosen, plain);
  unfold(draft, dir, ({ memory }) => memory.entries.some((entry) => byText.has(plain(entry))));
  const store = readStore(draft.files, dir);
  const alike = groupBy(entriesOf(store), plain);
  // The same words under another heading are another entry.
  const isDropped = (entry: Entry) =>
    byText
      .get(plain(entry))
      ?.some(
        ({ under }) =>
          alike.get(plain(entry))?.length === 1 || lastLineOf(under) === lastLineOf(textOver(store, entry)),
      );
  const memories = store.memories.filter(({ entries }) => entries.some(isDropped));
  const entries = memories.flatMap((memory) => memory.entries.filter(isDropped));
  const missed = [...byText.keys()].filter((text) => !entries.some((entry) => plain(entry) === text));
  if (missed.length > 0) draft.warn(`These are no whole entries, so edit them yourself: ${quoted(missed)}.`);
  if (entries.length === 0) return;

  const [index, aside] = [join(dir, INDEX_NAME), join(dir, SET_ASIDE_NAME)];
  const isListed = store.memories.some(({ id, isIndexed }) => id === SET_ASIDE_NAME && isIndexed);
  openStore(draft, dir);
  draft.write(aside, appended(readExactText(draft.files, aside) ?? '', entriesText(store, entries)), {
    mode: draft.files.stat(index)?.mode,
    private: true,
  });
  draft.write(index, prepended(indexWithout(store, entries), isListed ? [] : [SET_ASIDE_LINE]));
  draft.say(`Move ${plural(entries.length, 'entry', 'entries')} of ${name}'s index to ${SET_ASIDE_NAME}.`, {
    gives: [dir],
  });
  const standing = memories
    .filter((memory) => isStanding(store, memory))
    .flatMap((memory) => memory.entries.filter(isDropped));
  if (standing.length > 0)
    draft.warn(`The plan file drops standing entries of ${name}: ${quoted(standing.map(captionOf))}.`);
}
