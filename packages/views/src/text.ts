type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export type StyledText = string | { text: string; style: Style };

/** One line of output. Styles stay apart from the text until it is written, so text cannot forge them. */
export type Line = StyledText | StyledText[];

const styled =
  (style: Style) =>
  (text: string): StyledText => ({ text, style });
export const bold = styled('bold');
export const dim = styled('dim');
export const red = styled('red');
export const green = styled('green');
export const yellow = styled('yellow');
export const cyan = styled('cyan');

/** Control chars, and the marks that reorder text on screen. */
export const UNPRINTABLE = /(?!\t)[\p{Cc}\u202A-\u202E\u2066-\u2069\u2028\u2029]/gu;

export const escapeChar = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const printable = (text: string): string => text.replace(UNPRINTABLE, escapeChar);

export const spansOf = (line: Line): StyledText[] => (Array.isArray(line) ? line : [line]);

export const textOf = (span: StyledText): string => (typeof span === 'string' ? span : span.text);

export const plainText = (line: Line): string => printable(spansOf(line).map(textOf).join(''));

export const indented = (lines: Line[], by = '  '): Line[] => lines.map((line) => [by, ...spansOf(line)]);

/** Joins the parts that are not empty, with a blank line between them. */
export function sections(parts: Line[][]): Line[] {
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index > 0 ? ['', ...part] : part));
}
