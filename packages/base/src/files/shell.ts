import { quote } from 'shell-quote';

/** Bare where that is safe, else in quotes. shell-quote's backslashes are hard to read. */
export function shellWord(word: string): string {
  if (/^[\w./-][\w./=,#-]*$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) {
    const quoted = quote([word]);
    return quoted === word || word.includes("'") ? quoted : `'${word}'`;
  }
  // A control character is printed as an escape, which a shell reads back only in this form.
  const escaped = (char: string) =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `$'${word.replace(/[\p{Cc}\\']/gu, escaped)}'`;
}
