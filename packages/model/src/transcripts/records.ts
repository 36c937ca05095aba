import { type FileView, isRecord } from '@memfleet/base/files';

const NEWLINE = 0x0a;
const [OPEN, CLOSE, RETURN] = [0x7b, 0x7d, 0x0d];
/** Small enough to still be in the processor's cache when it is searched. */
const CHUNK_BYTES = 256 * 1024;
/** A longer line is a pasted image or a tool's dump, and is skipped without being held in memory. */
const MAX_LINE_BYTES = 16 * 1024 * 1024;

export interface ScanTally {
  bytes: number;
  /** Lines that were torn, too long or not a JSON object. */
  skippedLines: number;
}

export interface ScanOptions {
  /** Only lines that contain one of these are parsed, which is what makes a scan fast. */
  containing: readonly string[];
  /**
   * @internal Asked about each line that `containing` does not match, for callers whose interest depends on earlier
   * lines.
   */
  alsoWants?(line: () => Buffer): boolean;
  /**
   * @internal Return false if only numbers and ids are read from the line. It is then decoded as Latin-1, which is much
   * faster but garbles other text.
   */
  needsText?(line: () => Buffer): boolean;
  /** @internal Gives the record of a wanted line, if it knows a faster way than parsing it whole. */
  shortcut?(line: Buffer): Record<string, unknown> | undefined;
  chunkBytes?: number;
  tally?: ScanTally;
  /** Called after each chunk. Return true to stop. */
  afterChunk?(): boolean | undefined;
}

/** Streams the matching records of a JSON Lines file. */
export function* scanRecords(
  files: FileView,
  path: string,
  options: ScanOptions,
): Generator<Record<string, unknown>> {
  const { tally = { bytes: 0, skippedLines: 0 } } = options;
  const needles = options.containing.map((needle) => Buffer.from(needle));
  let pending: Buffer[] = [];
  let pendingBytes = 0;

  function* finishLine(tail: Buffer) {
    if (pendingBytes > MAX_LINE_BYTES) tally.skippedLines++;
    else yield* recordsIn(Buffer.concat([...pending, tail]), needles, tally, options);
    pending = [];
    pendingBytes = 0;
  }

  for (const bytes of files.chunks(path, options.chunkBytes ?? CHUNK_BYTES)) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const [first, last] = [chunk.indexOf(NEWLINE), chunk.lastIndexOf(NEWLINE)];
    if (first !== -1) {
      yield* finishLine(chunk.subarray(0, first));
      yield* recordsIn(chunk.subarray(first + 1, last + 1), needles, tally, options);
    }
    pendingBytes += chunk.length - last - 1;
    if (pendingBytes <= MAX_LINE_BYTES) pending.push(Buffer.from(chunk.subarray(last + 1)));
    tally.bytes += chunk.length;
    if (options.afterChunk?.()) return;
  }
  yield* finishLine(Buffer.alloc(0));
}

function* recordsIn(
  lines: Buffer,
  needles: Buffer[],
  tally: ScanTally,
  { alsoWants, needsText, shortcut }: ScanOptions,
): Generator<Record<string, unknown>> {
  const nextHit = needles.map((needle) => lines.indexOf(needle));
  for (let start = 0, end = 0; start < lines.length; start = end + 1) {
    end = lines.indexOf(NEWLINE, start);
    if (end === -1) end = lines.length;
    const last = lines[end - 1] === RETURN ? end - 2 : end - 1;
    if (last < start) continue;

    let isWanted = false;
    for (let index = 0; index < needles.length; index++) {
      const hit = nextHit[index] as number;
      if (hit === -1 || hit >= end) continue;
      isWanted = true;
      nextHit[index] = lines.indexOf(needles[index] as Buffer, end);
    }
    let view: Buffer | undefined;
    const line = () => {
      view ??= lines.subarray(start, end);
      return view;
    };
    if (!isWanted && !alsoWants?.(line)) {
      if (lines[start] !== OPEN || lines[last] !== CLOSE) tally.skippedLines++;
      continue;
    }
    const record =
      shortcut?.(line()) ??
      parsed(lines.toString(needsText?.(line) === false ? 'latin1' : 'utf8', start, end));
    if (record) yield record;
    else tally.skippedLines++;
  }
}

export function parsed(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line.trim());
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
