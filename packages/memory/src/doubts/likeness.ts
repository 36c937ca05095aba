import { groupBy, lazyPattern, memoizeWeakly, unique, uniqueBy, wordsOf } from '@memfleet/base/files';
import { CODE_SPAN, type Statement } from './statements.ts';

/** Negations, their opposites ("always") and their helper words ("do", "ne"). */
const NEGATIONS = new Set(
  'not no never always do does nicht nie niemals immer kein keine nunca siempre sempre não ne pas jamais toujours non mai не никогда всегда'.split(
    ' ',
  ),
);
const UNSPACED_NEGATION = /不要|不能|禁止|必[须須]|[不没沒别別勿]/g;
/** A date or a ticket's number tells two events apart. */
const EVENT = /\d{4}-\d\d-\d\d|#\d+/g;
const FEWEST_WORDS = 3;

/** A statement's words without numbers and negations. */
const neutralWordsOf = memoizeWeakly(({ prose }: Statement) =>
  wordsOf(prose.toLowerCase().replace(UNSPACED_NEGATION, '').replace(/\d+/g, ' ')).filter(
    (word) => !NEGATIONS.has(word),
  ),
);

const wordingsAmong = (statements: Statement[]) => uniqueBy(statements, ({ words }) => words.join(' '));

/** A number with the two words before it. */
const numbered = lazyPattern(String.raw`((?:\p{L}+[ -]){1,2})(\d+)`, 'gu');
const SHORTEST_SERIES = 3;

/** Pairs that differ only in a number or a negation. Three or more such entries are a log, and no conflict. */
export function conflictsAmong(statements: Statement[]): Statement[][] {
  const keyOf = (one: Statement) =>
    `${one.text.includes('](') ? '' : one.context}\0${neutralWordsOf(one).join(' ')}`;
  const candidates = statements.filter(
    (one) => neutralWordsOf(one).length >= FEWEST_WORDS && !one.text.startsWith('|'),
  );
  const pairs = [...groupBy(candidates, keyOf).values()]
    .map(wordingsAmong)
    .filter(({ length }) => length === 2);
  if (pairs.length === 0) return [];

  // "Round 3" and "Round 4" are two things if there are more rounds.
  const numbers = groupBy(
    statements.flatMap(({ prose }) => [...prose.matchAll(numbered())]),
    ([, words]) => words,
  );
  const isSeries = (words: string) =>
    unique(numbers.get(words)?.map(([, , number]) => number) ?? []).length >= SHORTEST_SERIES;
  // Two entries with numbered files are also two things, if the store numbers its files that way.
  const numbersOfFile = ({ text }: Statement): string[] => /\]\([^()]*\)/.exec(text)?.[0].match(/\d+/g) ?? [];
  const hasNumberedFiles =
    statements.filter((one) => numbersOfFile(one).length > 0).length >= SHORTEST_SERIES;
  const claimOf = (one: Statement) =>
    one.prose
      .replace(EVENT, '')
      .replace(numbered(), (whole, words) => (isSeries(words) ? words : whole))
      .replace(/\d+/g, (number) => (hasNumberedFiles && numbersOfFile(one).includes(number) ? '' : number));
  return pairs.filter((pair) => unique(pair.map(claimOf)).length === 2);
}

/** Two entries are near-repeats if they share this much of their words (Jaccard similarity). */
const NEAR = 0.6;
/** A word in more entries than this is too common to suggest a pair. */
const COMMON = 30;
const namePattern = lazyPattern(
  String.raw`^[^:\x60[]{1,40}(?=:)|(?<=\S.*)\p{Lu}[\p{L}\p{N}]*|^\p{L}+\p{Lu}\p{L}*|\d+`,
  'gu',
);

/** The things that a statement names: its code spans, its label, its numbers and its capitalised words. */
const namesOf = ({ prose }: Statement) => [
  ...(prose.toLowerCase().match(CODE_SPAN) ?? []),
  ...wordsOf(
    (
      prose
        .slice(0, 500)
        .replace(CODE_SPAN, ' ')
        .replace(/\[[^\]]*\]\W*/, '')
        .match(namePattern()) ?? []
    )
      .join(' ')
      .toLowerCase(),
  ),
];

export function overlapOf(a: Set<string>, b: Set<string>): number {
  let both = 0;
  for (const word of a) if (b.has(word)) both++;
  return both / (a.size + b.size - both);
}

interface WordSet<One> {
  one: One;
  words: Set<string>;
}

/** Pairs each item with the first earlier one that has nearly its words, and passes `isPair`. */
export function alikeAmong<One>(
  sets: WordSet<One>[],
  isPair: (a: WordSet<One>, b: WordSet<One>) => boolean,
): One[][] {
  const byWord = new Map<string, WordSet<One>[]>();
  return sets.flatMap((set) => {
    const rareWordsWith = new Map<WordSet<One>, number>();
    let commonWords = 0;
    for (const word of set.words) {
      const earlier = byWord.get(word) ?? [];
      if (earlier.length > COMMON) {
        commonWords++;
        continue;
      }
      for (const other of earlier) rareWordsWith.set(other, (rareWordsWith.get(other) ?? 0) + 1);
      earlier.push(set);
      byWord.set(word, earlier);
    }
    // Skips the exact comparison for sets that would fall short even if they had all the common words.
    const mayBeNear = (other: WordSet<One>) =>
      ((rareWordsWith.get(other) ?? 0) + commonWords) / set.words.size >= NEAR;
    const twin = [...rareWordsWith.keys()].find(
      (other) => mayBeNear(other) && overlapOf(other.words, set.words) >= NEAR && isPair(other, set),
    );
    return twin ? [[twin.one, set.one]] : [];
  });
}

/**
 * Pairs that say nearly the same. If each entry names something that the other does not, they are about different
 * things, and are left out.
 */
export function nearRepeatsAmong(statements: Statement[]): Statement[][] {
  const isSeries = new Set(
    [...groupBy(statements, (one) => neutralWordsOf(one).join(' ')).values()]
      .filter((own) => wordingsAmong(own).length > 1)
      .flat(),
  );
  const sets = uniqueBy(statements, ({ text }) => text)
    .map((one) => ({ one, words: new Set(one.words) }))
    .filter(({ one, words }) => words.size > FEWEST_WORDS && !isSeries.has(one));
  const namesMore = ({ one }: WordSet<Statement>, { words }: WordSet<Statement>) =>
    namesOf(one).some((name) => !words.has(name));
  return alikeAmong(sets, (a, b) => !(namesMore(a, b) && namesMore(b, a)));
}

/** An entry is covered if one statement of the instructions has this share of its words. */
const COVERED = 0.7;
/** A statement that is over this many times as long as the entry could have its words by chance. */
const MAX_LENGTH_RATIO = 3;

/** Entries that say little more than one statement of the instructions does, each with that statement. */
export function coveredAmong(statements: Statement[], instructions: Statement[]): [Statement, Statement][] {
  const byWord = new Map(
    unique(statements.flatMap(({ words }) => words)).map((word) => [word, new Set<Statement>()]),
  );
  for (const one of instructions) for (const word of one.words) byWord.get(word)?.add(one);
  return statements.flatMap((statement): [Statement, Statement][] => {
    // A link's own words are a title, which the instructions would not have.
    const title = new Set(wordsOf(/^\[[^\]]*\]/.exec(statement.prose)?.[0].toLowerCase() ?? ''));
    const words = unique(statement.words).filter((word) => !title.has(word) || byWord.get(word)?.size);
    if (words.length <= FEWEST_WORDS) return [];
    const sharedWords = new Map<Statement, number>();
    for (const word of words)
      for (const one of byWord.get(word) ?? []) sharedWords.set(one, (sharedWords.get(one) ?? 0) + 1);
    for (const [one, count] of sharedWords)
      if (count >= words.length * COVERED && one.words.length <= words.length * MAX_LENGTH_RATIO)
        return [[statement, one]];
    return [];
  });
}
