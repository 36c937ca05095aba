import { parsed } from './records.ts';

/** A shorter line is parsed sooner than it is searched. */
const LONG_BYTES = 1_500;
const HEAD_BYTES = 600;
const MOST_REMEMBERED = 100;
/** The last is short for `{"parentUuid"`, since a search for a longer text first builds a table. */
const [ATTACHMENT, ATTACHMENT_END, CONTENT, USAGE, LINE_START] = [
  '"attachment":{',
  '},"type":"attachment"',
  '"content":[',
  '"usage":{',
  '{"pare',
].map((text) => Buffer.from(text)) as [Buffer, Buffer, Buffer, Buffer, Buffer];

/** A line that was cut off has the next one joined to it, and only parsing all of it counts that as damage. */
const isOneLongLine = (line: Buffer) =>
  line.length > LONG_BYTES && line.at(-1) === 0x7d && line.indexOf(LINE_START, 1) === -1;

const remembered = new Map<number, { bytes: Buffer; record: Record<string, unknown> }>();

/** Most threads are given the very same attachments, so each is parsed once. The rest of the record is the first one's. */
export function sharedAttachment(line: Buffer): Record<string, unknown> | undefined {
  const start = line.subarray(0, HEAD_BYTES).indexOf(ATTACHMENT);
  const end = start !== -1 && isOneLongLine(line) ? line.lastIndexOf(ATTACHMENT_END) : -1;
  if (end === -1) return undefined;
  const bytes = line.subarray(start, end);
  const known = remembered.get(bytes.length);
  if (known?.bytes.equals(bytes)) return known.record;
  const record = parsed(line.toString());
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (record) remembered.set(bytes.length, { bytes: Buffer.from(bytes), record });
  return record;
}

/** A reply without its content, which is most of the line and has no count in it. */
export function bareReply(line: Buffer): Record<string, unknown> | undefined {
  const content = isOneLongLine(line) ? line.subarray(0, HEAD_BYTES).indexOf(CONTENT) : -1;
  const usage = content === -1 ? -1 : line.lastIndexOf(USAGE);
  if (usage <= content) return undefined;
  const record = parsed(line.toString('latin1', 0, content) + line.toString('latin1', usage));
  return record?.type === 'assistant' ? record : undefined;
}
