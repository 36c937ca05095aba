const WINDOW = 100;
const END_OF_FILE = '\uFFFF';

/**
 * GitHub's `primaryLocationLineHash` for each line of a text: a hash of the next 100 chars other than spaces and tabs,
 * and which of the lines with those chars this is. Its upload action warns of any other value.
 */
export function lineHasher(text: string): (line: number) => string | undefined {
  const dense = text.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE;
  const starts = [0, ...[...dense.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const windowAt = (start: number) => dense.slice(start, start + WINDOW).padEnd(WINDOW, '\0');
  const windows = starts.map(windowAt);
  return (line) => {
    const window = windows[line - 1];
    if (window === undefined) return undefined;
    let hash = 0n;
    for (let at = 0; at < WINDOW; at++) hash = BigInt.asUintN(64, hash * 37n + BigInt(window.charCodeAt(at)));
    return `${hash.toString(16)}:${windows.slice(0, line).filter((other) => other === window).length}`;
  };
}
