import { hasUnspacedScript, uniqueBy, wordsOf } from '@memfleet/base/files';
import { stopword } from '@memfleet/base/lazy';
import IRREGULAR_VERBS from 'english-verbs-irregular/dist/verbs.json' with { type: 'json' };
import { stem } from 'porter2';
import COMMON_ENGLISH from 'stopwords-en/stopwords-en.json' with { type: 'json' };

/** One word of a query. */
export interface Term {
  word: string;
  /** It is so common in its language that it says little about the subject. */
  isCommon: boolean;
  /** A regular expression for the start of each word that may match. */
  start: string;
  /** 1 for a form of this word, less for a word that only starts like it, and 0 for any other. */
  likenessOf(found: string): number;
}

const GRAMMAR = new Set(
  `a about after all also am an and another any are as at be because been before being between both but by can could d did do
  does doing don done each for from get got had has have he her here him his how i if in into is it its just let lets like ll m
  make many may me might more most much must my no not now of on only or other our out over please re s same shall she should
  since so some still such t than that the their them then there these they this those through to too under up us ve very was we
  well were what when where which while who why will with would you your`.split(/\s+/),
);
/** Words with which people steer a conversation, and which the lists of common words lack. */
const STEERING = new Set(
  `ahead awesome bit carry continue cool correct explain fine finish hmm hold leave left lgtm longer meant mind nice nope
  option perfect prefer proceed repeat rest resume shorter sounds time undo wait wrong yeah yep
  danke mach weiter passt gracias sigue continúa merci продолжай попробуй 继续 好的 谢谢 続け 丈夫 계속`.split(
    /\s+/,
  ),
);
const SIMILAR = 0.5;

export const MOST_TERMS = 100;

/** A text as the ranking reads it: its words in lower case and without accents, each after a space. */
export const wordsIn = (text: string): string =>
  /[^\0-\x7f—–→←’“”…·]/.test(text)
    ? ` ${wordsOf(withoutAccents(text).toLowerCase()).join(' ')}`
    : ` ${text}`.toLowerCase().replace(/[^a-z0-9]{2,}|[^a-z0-9 ]/g, ' ');

const withoutAccents = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize();

export function termsOf(query: string): Term[] {
  const written = wordsOf(query.normalize('NFKC').toLowerCase());
  const common = commonAmong(new Set(written));
  const contentWords = written.filter((word) => !GRAMMAR.has(word));
  const words = uniqueBy(contentWords.length > 0 ? contentWords : written, stem);
  return words.map((word) => ({
    ...matcherFor(withoutAccents(word)),
    isCommon:
      common.has(word) || GRAMMAR.has(word) || STEERING.has(word) || /^\d{1,2}$|^[ぁ-ゟ]+$/.test(word),
  }));
}

/**
 * The stop words among these words: the English ones and, unless the text is plainly English, those of the language
 * that matches most.
 */
function commonAmong(words: Set<string>): Set<string> {
  const among = (list: unknown) => (Array.isArray(list) ? list.filter((word) => words.has(word)) : []);
  const english = among(COMMON_ENGLISH);
  const isEnglish =
    english.length * 3 >= words.size && [...words].some((word) => GRAMMAR.has(word) && word.length > 2);
  const others = isEnglish ? [] : Object.values(stopword().lists).map(among);
  return new Set([...english, ...(others.sort((a, b) => b.length - a.length)[0] ?? [])]);
}

function matcherFor(word: string): Omit<Term, 'isCommon'> {
  // Chinese and Japanese text is split into pairs of characters, and a single character may be the second of its pair.
  if (hasUnspacedScript(word))
    return { word, start: `\\S?${word}`, likenessOf: (found) => Number(found.includes(word)) };
  const stems = new Set(formsOf(word).map(stem));
  // The stemmer knows only English. In other languages, and after a late typo, the start of a word has to do.
  const prefix =
    word.length > 3 ? [...word].slice(0, Math.max(4, Math.ceil(word.length * 0.6))).join('') : ' ';
  const starts = [...stems].map((one) => one.replace(/(?<=..)[ie]$/, ''));
  return {
    word,
    start: [...starts, word.length > 3 ? prefix : word].join('|'),
    likenessOf: (found) => (stems.has(stem(found)) ? 1 : found.startsWith(prefix) ? SIMILAR : 0),
  };
}

/** A note says "we sent", where the question is "did we send". */
const formsOf = (word: string): string[] => [
  word,
  ...(Object.hasOwn(IRREGULAR_VERBS, word) ? IRREGULAR_VERBS[word as 'send'].flat() : []),
];
