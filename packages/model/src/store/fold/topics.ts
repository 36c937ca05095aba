import { groupBy, hasUnspacedScript, memoize, unique, wordsOf } from '@memfleet/base/files';
import { findSecrets } from '@memfleet/base/secrets';
import { captionOf } from './folds.ts';
import type { Unit } from './units.ts';

const SMALLEST_TOPIC = 5;
const MOST_WORDS = 4;
const FILLER =
  /^(?:with|from|that|this|when|into|only|after|before|needs?|uses?|have|does|than|then|must|were|will)$/i;

/** Short words are mostly grammar, unless they are abbreviations. */
const isTelling = (word: string) =>
  !/\d/.test(word) &&
  !FILLER.test(word) &&
  (word.length > 3 || /^\p{Lu}{2}/u.test(word) || hasUnspacedScript(word));

const tellingWordsOf = (text: string) => unique(wordsOf(text.slice(0, 80)).filter(isTelling));
const lowerCase = (words: string[]) => new Set(words.map((word) => word.toLowerCase()));

/**
 * A unit's topic is its heading. A unit with no heading gets a `known` topic that its caption matches, or else the
 * words that its caption shares with several others. Some units get none.
 */
export function topicsOf(units: Unit[], known: string[]): Map<Unit, string> {
  // A topic becomes a file's name, in which a credential would no longer be recognised.
  const isSafe = memoize((heading: string) => findSecrets(heading).length === 0);
  const topics = new Map(
    units.flatMap((unit) => (unit.heading && isSafe(unit.heading) ? [[unit, unit.heading] as const] : [])),
  );
  const loose = units.flatMap((unit) => {
    const written = unit.heading || !unit.entries[0] ? [] : tellingWordsOf(captionOf(unit.entries[0]));
    return written.length > 0 ? [{ unit, written, words: lowerCase(written) }] : [];
  });
  for (const topic of known) {
    const needed = [...lowerCase(tellingWordsOf(topic))];
    for (const { unit, words } of needed.length > 0 ? loose : [])
      if (!topics.has(unit) && needed.every((word) => words.has(word))) topics.set(unit, topic);
  }

  const byWord = groupBy(
    loose.flatMap((one) => [...one.words].map((word) => ({ word, one }))),
    ({ word }) => word,
  );
  for (const [word, uses] of [...byWord].sort(([, a], [, b]) => b.length - a.length)) {
    const members = uses.map(({ one }) => one).filter(({ unit }) => !topics.has(unit));
    if (members.length < SMALLEST_TOPIC) continue;
    const common = members[0]?.written.filter((own) =>
      members.every(({ words }) => words.has(own.toLowerCase())),
    );
    // In a script with no spaces, the "words" are overlapping pairs of characters, which cannot be joined.
    const topic = hasUnspacedScript(word) ? word : (common ?? []).slice(0, MOST_WORDS).join(' ');
    for (const { unit } of members) topics.set(unit, topic);
  }
  return topics;
}
