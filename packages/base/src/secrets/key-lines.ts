const STARTS_WORD = String.raw`(?<=(?:^|\s|\\n)[+-]?)`;
/** PEM wraps at 64 chars, and OpenSSH at 70. In JSON, a line ends in a backslash and an n. */
const FULL_LINE = String.raw`(?:[A-Za-z0-9+/]{70}|[A-Za-z0-9+/]{64})(?=\s|\\n|$)`;
const LAST_LINE = `(?![+]?${FULL_LINE})[A-Za-z0-9+/][A-Za-z0-9+/=]{3,69}`;
/**
 * What may stand before a key's last line: a line break or a space, and the marks of a diff or a quote. A plus that starts
 * a full line is no mark.
 */
const GAP = String.raw`\s[\s│>]{0,12}(?!${FULL_LINE})[+-]?`;

const LINES = new RegExp(`${STARTS_WORD}(${FULL_LINE})(?:(${GAP})(${LAST_LINE})(?=\r?\n|$))?`, 'g');
const BEFORE_END = new RegExp(`${STARTS_WORD}${LAST_LINE}(?=${GAP}-----END [A-Z ]*PRIVATE KEY)`, 'g');

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
const stars = (text: string) => '*'.repeat(text.length);

/** Tells a line of a key from a hash or a path of the same length. */
const looksRandom = (line: string) => count(line, /[A-Z]/g) >= 12 && count(line, /[a-z]/g) >= 12;

/** Masks lines of a private key that stand without the rest of it, as in a diff's context or a preview. */
export function maskKeyLines(text: string): string {
  const masked = text.replace(LINES, (whole, line, gap = '', last = '') =>
    looksRandom(line) ? stars(line) + gap + stars(last) : whole,
  );
  return masked.includes('PRIVATE KEY') ? masked.replace(BEFORE_END, stars) : masked;
}
