/** No credential, with the URL or prefix that marks it as one, is shorter. */
const SHORTEST = 12;
/** Enough for the name that a value is assigned to, and for the lines around a private key. */
const CONTEXT = 100;
const ONE_WORD = /^[^A-Za-z0-9]*[A-Za-z][a-z']{0,17}(?:-[a-z']{1,17})?[^A-Za-z0-9]*$/;

const isTokenChar = (code: number) => code > 0x20 && code < 0x7f;

/**
 * The parts of a text that could hold a credential: those around a long run of ASCII that is not just a word. Most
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
    if (end - start < 2 * SHORTEST && ONE_WORD.test(text.slice(start, end))) continue;
    if (start - CONTEXT > to) {
      parts.push(text.slice(from, to));
      from = start - CONTEXT;
    }
    to = end + CONTEXT;
  }
  return [...parts, text.slice(from, to)].filter(Boolean).join('\n');
}
