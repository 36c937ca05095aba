/** No credential, with the URL or prefix that marks it as one, is shorter. */
const SHORTEST = 12;
/** Enough for the name that a value is assigned to, and for the lines around a private key. */
const CONTEXT = 100;
const UUID = /(?<![\w-])[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g;
/**
 * A commit id, alone or at the end of a URL. Hex after a prefix such as `shpat_` may be a token, and digits alone may
 * be an account number, so neither matches.
 */
const COMMIT_ID = /(?<![\w.=:-])(?=\d*[a-f])[0-9a-f]{9,40}(?![\w-])/g;
const LONG_PIECE = /[A-Za-z0-9]{9,99}/g;
/** Finds a token that dashes cut into short pieces, such as GitLab's. T and Z after a digit are left out, since timestamps have them. */
const JUMBLED = /\d[A-SU-Y]|[a-z][A-Z][A-Z\d]|gl[a-z]{1,4}t-/;
const WORD = /^(?:[A-Za-z][a-z]{0,17}|[A-Z]{2,11})(?:[A-Z][a-z]{1,11}){0,3}\d{0,4}$/;

const isOnlyWords = (run: string) => run.match(LONG_PIECE)?.every((piece) => WORD.test(piece)) ?? true;

/** Words and short pieces, as in a path, are harmless. A URL's password can be a word, so `:…@` is always suspect. */
const isSuspect = (run: string) =>
  run.lastIndexOf('@') > Math.max(run.indexOf(':'), 0) ||
  (run.length >= 2 * SHORTEST && JUMBLED.test(run)) ||
  !(isOnlyWords(run) || isOnlyWords(run.replace(UUID, '').replace(COMMIT_ID, '')));

const isTokenByte = (byte: number) => byte > 0x20 && byte < 0x7f;

let scratch = Buffer.allocUnsafeSlow(1);

/**
 * The parts of a text that could hold a credential: those around a long run of ASCII that is not just words. Such a run
 * covers two aligned 32-bit integers, so prose can be skipped four bytes at a time.
 */
export function suspectsIn(text: string): string {
  if (scratch.length < text.length * 3) scratch = Buffer.allocUnsafeSlow(text.length * 3);
  const bytes = scratch.subarray(0, scratch.write(text));
  const words = new Int32Array(scratch.buffer, 0, bytes.length >> 2);
  const parts: string[] = [];
  let [from, to] = [0, 0];
  for (let word = nextTokenPair(words, 0); word !== -1; ) {
    let start = word * 4;
    let end = start + 8;
    while (start > 0 && isTokenByte(bytes[start - 1] as number)) start--;
    while (end < bytes.length && isTokenByte(bytes[end] as number)) end++;
    word = nextTokenPair(words, end >> 2);
    if (end - start < SHORTEST || !isSuspect(bytes.toString('latin1', start, end))) continue;
    if (start - CONTEXT > to) {
      parts.push(bytes.toString('utf8', from, to));
      from = start - CONTEXT;
    }
    to = end + CONTEXT;
  }
  return [...parts, bytes.toString('utf8', from, to)].filter(Boolean).join('\n');
}

function nextTokenPair(words: Int32Array, from: number): number {
  for (let at = from, before = -1; at < words.length; at++) {
    const word = words[at] as number;
    // Zero if `isTokenByte` holds for all four bytes.
    const others = (word | (word - 0x21212121) | (word + 0x01010101)) & 0x80808080;
    if ((before | others) === 0) return at - 1;
    before = others;
  }
  return -1;
}
