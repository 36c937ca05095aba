import { parsed } from './records.ts';

/** Parsing a shorter line is quicker than looking for a shortcut. */
const LONG_BYTES = 1_500;
const HEAD_BYTES = 600;
const MOST_REMEMBERED = 100;
const ATTACHMENT_END = Buffer.from('},"type":"attachment"');
const USAGE = Buffer.from('"usage":{');
/** The start of `{"parentUuid"`. */
const LINE_START = Buffer.from('{"pare');

/** Gets a long line's record without parsing all of it, where possible. Not for a reply that contains one of `needles`. */
export function shortcut(line: Buffer, needles: Buffer[]): Record<string, unknown> | undefined {
  // A line that was cut off has the next line joined to it. It must be parsed in full to be counted as damaged.
  if (line.length < LONG_BYTES || line[line.length - 1] !== 0x7d || line.includes(LINE_START, 1))
    return undefined;
  const head = line.toString('latin1', 0, HEAD_BYTES);
  const [attachment, content] = [head.indexOf('"attachment":{'), head.indexOf('"content":[')];
  if (attachment !== -1) return cachedAttachment(line, attachment);
  return content === -1 || needles.some((needle) => line.includes(needle))
    ? undefined
    : replyWithoutContent(line, content);
}

const remembered = new Map<number, { bytes: Buffer; record: Record<string, unknown> }>();

/** Most threads get identical attachments, so each is parsed once. A repeat gives the first line's whole record. */
function cachedAttachment(line: Buffer, start: number): Record<string, unknown> | undefined {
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

/** Parses a reply without its content, which is most of the line and has no token counts. */
function replyWithoutContent(line: Buffer, content: number): Record<string, unknown> | undefined {
  const usage = line.lastIndexOf(USAGE);
  if (usage <= content) return undefined;
  const record = parsed(line.toString('latin1', 0, content) + line.toString('latin1', usage));
  return record?.type === 'assistant' ? record : undefined;
}
