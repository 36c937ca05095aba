/** No credential, with the URL or prefix that marks it as one, is shorter. */
const SHORTEST = 12;
/** Enough for the name that a value is assigned to, and for the lines around a private key. */
const CONTEXT = 100;
const UUID = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g;
const LONG_PIECE = /[A-Za-z0-9]{9,}/g;
const WORD = /^(?:[A-Za-z][a-z]{0,17}|[A-Z]{2,11})(?:[A-Z][a-z]{1,11}){0,3}\d{0,4}$/;

const isOnlyWords = (run: string) => run.match(LONG_PIECE)?.every((piece) => WORD.test(piece)) ?? true;

/** Paths, file names and session ids are made of words and short pieces. The password in a URL may be too. */
const isSuspect = (run: string) =>
  run.lastIndexOf('@') > Math.max(run.indexOf(':'), 0) ||
  !(isOnlyWords(run) || isOnlyWords(run.replace(UUID, '')));

const isTokenChar = (code: number) => code > 0x20 && code < 0x7f;

/**
 * The parts of a text that could hold a credential: those around a long run of ASCII that is not just words. Most
 * prose has none, and is passed over a dozen chars at a time.
 */
export function suspectsIn(text: string): string {
  const parts: string[] = [];
  let [from, to] = [0, 0];
  for (let probe = SHORTEST - 1; probe < text.length; ) {
    let start = probe + 1;
    while (start > probe + 1 - SHORTEST && isTokenChar(text.charCodeAt(start - 1))) start--;
    if (start > probe + 1 - SHORTEST) {
      probe = start + SHORTEST - 1;
      continue;
    }
    let end = probe + 1;
    while (isTokenChar(text.charCodeAt(end))) end++;
    probe = end + SHORTEST;
    if (!isSuspect(text.slice(start, end))) continue;
    if (start - CONTEXT > to) {
      parts.push(text.slice(from, to));
      from = start - CONTEXT;
    }
    to = end + CONTEXT;
  }
  return [...parts, text.slice(from, to)].filter(Boolean).join('\n');
}
