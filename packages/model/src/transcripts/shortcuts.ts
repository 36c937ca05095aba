import { parsed } from './records.ts';

/** A shorter line is parsed sooner than it is searched. */
const LONG_BYTES = 1_500;
const HEAD_BYTES = 600;
const MOST_REMEMBERED = 100;
const ATTACHMENT_END = Buffer.from('},"type":"attachment"');
const USAGE = Buffer.from('"usage":{');
/** The start of `{"parentUuid"`. */
const LINE_START = Buffer.from('{"pare');

/** The record of a long line, if there is a faster way to it than parsing it whole. A reply that has a `needle` is needed whole. */
export function shortcut(line: Buffer, needles: Buffer[]): Record<string, unknown> | undefined {
  // A line that was cut off has the next one joined to it, and only parsing all of it counts that as damage.
  if (line.length < LONG_BYTES || line[line.length - 1] !== 0x7d || line.includes(LINE_START, 1))
    return undefined;
  const head = line.toString('latin1', 0, HEAD_BYTES);
  const [attachment, content] = [head.indexOf('"attachment":{'), head.indexOf('"content":[')];
  if (attachment !== -1) return sharedAttachment(line, attachment);
  return content === -1 || needles.some((needle) => line.includes(needle))
    ? undefined
    : bareReply(line, content);
}

const remembered = new Map<number, { bytes: Buffer; record: Record<string, unknown> }>();

/** Most threads are given the very same attachments, so each is parsed once. The rest of the record is the first one's. */
function sharedAttachment(line: Buffer, start: number): Record<string, unknown> | undefined {
  const end = line.lastIndexOf(ATTACHMENT_END);
  if (end < start) return undefined;
  const bytes = line.subarray(start, end);
  const known = remembered.get(bytes.length);
  if (known?.bytes.equals(bytes)) return known.record;
  const record = parsed(line.toString());
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (record) remembered.set(bytes.length, { bytes: Buffer.from(bytes), record });
  return record;
}

/** A reply without its content, which is most of the line and has no count in it. */
function bareReply(line: Buffer, content: number): Record<string, unknown> | undefined {
  const usage = line.lastIndexOf(USAGE);
  if (usage <= content) return undefined;
  const record = parsed(line.toString('latin1', 0, content) + line.toString('latin1', usage));
  return record?.type === 'assistant' ? record : undefined;
}
