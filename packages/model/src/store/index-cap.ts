import { INDEX_CAP } from '../claude-code/index.ts';

export interface Index {
  /** What the client would pass on if it had no cap. */
  text: string;
  /** The start of `text` that it does pass on. */
  loaded: string;
  lines: number;
  /** The length that the client compares with the cap. A CRLF counts as two. */
  countedChars: number;
}

/** How full an index is, by lines or by chars, whichever is fuller. 1 is the cap. */
export const shareOfCap = ({ lines, countedChars }: Pick<Index, 'lines' | 'countedChars'>): number =>
  Math.max(lines / INDEX_CAP.lines, countedChars / INDEX_CAP.chars);

export function capIndex(counted: string): Index {
  const lines = counted.split('\n');
  let loaded = lines.slice(0, INDEX_CAP.lines).join('\n');
  if (loaded.length > INDEX_CAP.chars) {
    const lineEnd = loaded.lastIndexOf('\n', INDEX_CAP.chars);
    loaded = loaded.slice(0, lineEnd > 0 ? lineEnd : INDEX_CAP.chars);
  }
  const withLf = (text: string) => text.replace(/\r(?=\n|$)/g, '');
  return { text: withLf(counted), loaded: withLf(loaded), lines: lines.length, countedChars: counted.length };
}
