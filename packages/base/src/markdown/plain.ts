/** A code span on one line, with single backticks and no padding. */
export const SIMPLE_CODE = /(?<!`)`([^`\s](?:[^`\r\n]*[^`\s])?)`(?!`)/g;

const MARKUP = /[`<[\]\\*]|&(?! )|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|[\r\u2028\u2029](?!\n)/;
const OTHER_LINE = /^(?!(?:#{1,6} |- )?[\p{L}@`]|[ \t]*\r?$)/mu;

export const blank = (text: string): string => ' '.repeat(text.length);

/** Whether the text has any markup other than simple code spans. */
export const hasMarkup = (text: string): boolean => MARKUP.test(text.replace(SIMPLE_CODE, blank));

/**
 * Whether a segment has only words and simple code spans, in paragraphs, headings and flat bullets. Such a segment
 * needs no parser, which covers most lines with an import or a pointer.
 */
export const isPlain = (text: string): boolean => !OTHER_LINE.test(text) && !hasMarkup(text);
