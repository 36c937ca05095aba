import { quote } from 'shell-quote';

/** shell-quote also escapes `=`, `,` and `#` inside a word, which is safe but hard to read. */
export function shellWord(word: string): string {
  if (/^[\w/-][\w./=,#-]*$/.test(word)) return word;
  if (!/\p{Cc}/u.test(word)) return quote([word]);
  // A control character is printed as an escape, which a shell reads back only in this form.
  const escaped = (char: string) =>
    [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `$'${word.replace(/[\p{Cc}\\']/gu, escaped)}'`;
}
