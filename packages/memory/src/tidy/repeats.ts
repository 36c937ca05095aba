import { join, posix } from 'node:path';
import { groupBy, plural, sha256 } from '@memfleet/base/files';
import { ancestorsOf, type Passage } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import type { FleetStore } from '@memfleet/model';
import { isRuleHeading } from '@memfleet/model/hook-script';
import {
  type Entry,
  endsInColon,
  entriesOf,
  indexWithout,
  isLead,
  memoriesIn,
  noteOf,
  openStore,
  pathInStore,
  readFolds,
  readStore,
  type Store,
} from '@memfleet/model/store';
import { isMemory } from '../stores.ts';
import { relinkStore } from './links.ts';

/** The entries that say again what an earlier one says. The index comes before its folds. */
export function repeatsIn(index: Store): { store: Store; entry: Entry }[] {
  const seen = new Set<string>();
  return [index, ...readFolds(index)].flatMap((store) => {
    // The same words under another heading, or after another lead-in, are about something else.
    const leads = new Map<Passage, string>();
    let lead = '';
    for (const passage of store.passages) {
      leads.set(passage, lead);
      if (passage.kind === 'heading') lead = '';
      else if (passage.kind === 'code' || passage.kind === 'paragraph') lead = passage.text;
    }
    const beforeFences = new Set(store.passages.filter((_, at, all) => all[at + 1]?.kind === 'code'));
    return entriesOf(store).flatMap((entry) => {
      const { passage, text } = entry;
      const isLink = /^\s*(?:[-*+] +)?\[[^\]]*\]\(/.test(text);
      // A numbered step, a code block, or the words that lead into one may be repeated on purpose.
      if (!isLink && !/^[-*+] /.test(text) && passage.kind !== 'row') return [];
      if (!isLink && (endsInColon(passage) || beforeFences.has(passage))) return [];
      const above = ancestorsOf(passage);
      // A link says the same under any heading, unless that makes a rule of it.
      const context = isLink
        ? above.flatMap((one) => (isLead(one) || isRuleHeading(one.text) ? one.text : []))
        : [...above.map((one) => one.text), leads.get(passage)];
      const key = [...context, ...text.split('\n').map((line) => line.trimEnd())].join('\0');
      if (seen.has(key)) return [{ store, entry }];
      seen.add(key);
      return [];
    });
  });
}

/** Maps each topic file that is an exact copy of another in its folder to that original. */
function twinFilesIn(index: Store): Map<string, string> {
  const notes = memoriesIn(index).filter(
    (one) => isMemory(one) && noteOf(one.store, one.memory)?.text.trim(),
  );
  const sizeOf = (file: string) =>
    `${posix.dirname(file)} ${index.files.stat(pathInStore(index.dir, file))?.size}`;
  const hashOf = (file: string) => sha256(index.files.read(pathInStore(index.dir, file)) ?? '');
  const twins = [
    ...groupBy(
      notes.map(({ memory }) => memory.id),
      sizeOf,
    ).values(),
  ]
    .filter((alike) => alike.length > 1)
    .flatMap((alike) => [...groupBy(alike, hashOf).values()]);
  // Equal files with unrelated names may be placeholders, so they stay. A copy has its original's name, and a number.
  const isCopyOf = (file: string, other: string) =>
    file !== other && file.replace(/(?:[-_ ]\d{1,2}| copy| \(\d+\))(?=\.md$)/, '') === other;
  return new Map(
    twins.flatMap((files) =>
      files.flatMap((file) =>
        files.filter((other) => isCopyOf(file, other)).map((other) => [file, other] as const),
      ),
    ),
  );
}

/** Removes repeated entries and files, keeping one copy of each. Returns how many were removed. */
export function mergeRepeats(draft: Draft, { dir, name }: FleetStore): number {
  const before = readStore(draft.files, dir);
  const twins = new Map(
    [...twinFilesIn(before)].filter(([, kept], _, all) => !all.some(([file]) => file === kept)),
  );
  if (twins.size > 0) {
    openStore(draft, dir);
    relinkStore(draft, dir, (link, from) => twins.get(before.resolve(link, from)?.file ?? ''));
    for (const file of twins.keys()) draft.remove(pathInStore(dir, file));
  }

  const repeats = repeatsIn(twins.size > 0 ? readStore(draft.files, dir) : before);
  for (const [store, own] of groupBy(repeats, (repeat) => repeat.store)) {
    openStore(draft, dir);
    draft.write(
      join(dir, store.indexName),
      indexWithout(
        store,
        own.map(({ entry }) => entry),
      ),
    );
  }
  const count = repeats.length + twins.size;
  if (count > 0) draft.say(`Merge ${plural(count, 'exact repeat')} in ${name}'s store.`, { drops: [dir] });
  return count;
}
