import { createHash } from 'node:crypto';

/** The same in every checkout, whatever git does to line ends. @param {string} text */
export const withPlainEnds = (text) => text.replace(/^\uFEFF/, '').replace(/\r\n/g, '\n');

/** @param {string} text */
export const hashOf = (text) => createHash('sha256').update(withPlainEnds(text)).digest('hex').slice(0, 16);

/** The chars of all the texts, with `markup` more for each. @param {Iterable<{ text: string }>} items */
export const charsOf = (items, markup = 0) =>
  [...items].reduce((sum, { text }) => sum + text.length + markup, 0);

const SENTENCE_END = /[.!?]["'”’)\]]{0,3}\s+|[。！？][」』）]{0,3}\s*/g;

/** Cuts text after each sentence. The pieces keep their spaces, so they add up to the text. @param {string} text */
export function splitSentences(text) {
  const ends = [...text.matchAll(SENTENCE_END)].map((match) => match.index + match[0].length);
  return [0, ...ends].map((start, index) => text.slice(start, ends[index])).filter(Boolean);
}

/** A line's indentation and bullet or number, which can change while its words stay. */
export const LINE_START = /^[ \t>]*(?:[-*+] +|\d+[.)] +)?/;

/** The sentences of each line, by which a text is recognised in another. @param {string} text */
export const statementsOf = (text) =>
  text
    .split(/[\r\n]/)
    .flatMap((line) => splitSentences(line.replace(LINE_START, '')))
    .map((sentence) => sentence.trim())
    .filter((sentence) => /[\p{L}\p{N}]/u.test(sentence));
