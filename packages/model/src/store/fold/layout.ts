import { firstFreeName, groupBy, sumOf } from '@memfleet/base/files';
import { shareOfCap } from '../index-cap.ts';
import { pathInStore } from '../listing.ts';
import type { Store } from '../read.ts';
import { GENERAL_FOLD, GENERAL_TOPIC, nameOfFold } from './folds.ts';
import type { Unit } from './units.ts';

/** A fold, and the units that will be added to it. */
interface FoldAddition {
  file: string;
  name: string;
  /** Undefined for a new fold. */
  existing: Store | undefined;
  units: Unit[];
}

/** Each fold takes a line of the index for good. Past this many, the existing folds grow instead. */
const MOST_FOLDS = 30;
/** A fold's size as a share of the index cap, so that an agent can read a whole fold at once. */
const FOLD_SIZE = 0.8;
/** A topic with no heading needs this many units to get its own fold. Fewer would save too few lines. */
const FEWEST_UNITS = 3;

export const topicOfFold = (fold: Store): string => nameOfFold(fold).replace(/, part \d+$/, '');

const sizeOf = ({ lines, chars }: Unit) => shareOfCap({ lines, countedChars: chars });

/** Assigns units to folds by topic. A topic's last fold is filled before a new fold is started. */
export function layOut(
  index: Store,
  folds: Store[],
  units: Unit[],
  topics: Map<Unit, string>,
): FoldAddition[] {
  const foldsBy = groupBy(folds, topicOfFold);
  const spare = Math.max(0, MOST_FOLDS - folds.length);
  const largest = [...groupBy(units, (unit) => topics.get(unit))]
    .filter(
      ([topic, own]) =>
        topic && !foldsBy.has(topic) && (own.length >= FEWEST_UNITS || own.some(({ heading }) => heading)),
    )
    .sort(([, a], [, b]) => sumOf(b, sizeOf) - sumOf(a, sizeOf))
    .slice(0, Math.floor((spare * 2) / 3));
  const kept = new Set([...foldsBy.keys(), ...largest.map(([topic]) => topic)]);
  const room = Math.max(FOLD_SIZE, sumOf(units, sizeOf) / (spare - largest.length));

  const additions: FoldAddition[] = [];
  const isFree = (file: string) =>
    !index.files.stat(pathInStore(index.dir, file)) &&
    !index.files.isLink(pathInStore(index.dir, file)) &&
    !additions.some((addition) => addition.file === file);
  const inOrder = units.toSorted((a, b) => (a.passages[0]?.start ?? 0) - (b.passages[0]?.start ?? 0));
  const topicOf = (unit: Unit) => (kept.has(topics.get(unit)) && topics.get(unit)) || GENERAL_TOPIC;

  for (const [topic, own] of groupBy(inOrder, topicOf)) {
    const existing = foldsBy.get(topic)?.at(-1);
    let part = foldsBy.get(topic)?.length ?? 0;
    let used = existing
      ? shareOfCap({ lines: existing.indexText.split('\n').length, countedChars: existing.indexText.length })
      : 0;
    if (existing)
      additions.push({ file: existing.indexName, name: nameOfFold(existing), existing, units: [] });
    for (const unit of own) {
      used += sizeOf(unit);
      if (part === 0 || used > room) {
        additions.push({ ...newFold(topic, ++part, isFree), existing: undefined, units: [] });
        used = sizeOf(unit);
      }
      additions.at(-1)?.units.push(unit);
    }
  }
  return additions.filter((addition) => addition.units.length > 0);
}

function newFold(topic: string, part: number, isFree: (file: string) => boolean) {
  if (topic === GENERAL_TOPIC) {
    let number = part;
    while (!isFree(`older-memories-${number}.md`)) number++;
    return { file: `older-memories-${number}.md`, name: `${topic}, part ${number}` };
  }
  const words = topic
    .normalize()
    .toLowerCase()
    .replace(/\s\(.*/, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['topic'];
  const stem = [...words.join('-')].slice(0, 50).join('');
  // The client, or Windows, would take these names for something else.
  const isSafe = (file: string) =>
    !/^(?:memory|claude|agents|con|aux|nul|prn)\.md$/.test(file) && !GENERAL_FOLD.test(file);
  return {
    file: firstFreeName(`${stem}.md`, (file) => isSafe(file) && isFree(file)),
    name: part > 1 ? `${topic}, part ${part}` : topic,
  };
}
