import { type FileView, isRecord, recordOf, scalarText, sumOf, textsOf } from '@memfleet/base/files';
import { type ScanOptions, scanRecords } from './records.ts';
import { shortcut } from './shortcuts.ts';
import {
  addTokens,
  type Billed,
  billedForModels,
  countOf,
  countsOfReply,
  noTokens,
  promptTokensOf,
  type Tokens,
} from './tokens.ts';

export interface Request extends Billed {
  kind: 'request';
  id: string;
  time: number;
}

/** The client's own running total for a session, subagents and compactions included. */
export interface CostState {
  kind: 'cost';
  /** When the counting began. A forked session continues its parent's count. */
  startTime: number;
  models: Billed[];
  tokens: Tokens;
  usd: number | undefined;
}

/** `chars` is all that the line added to the request, the client's own words included. */
type TranscriptEvent =
  | Request
  | CostState
  | { kind: 'task'; time: number; chars: number }
  | { kind: 'attachment'; attachment: Record<string, unknown>; chars: number }
  | { kind: 'preloaded'; name: string; text: string }
  | { kind: 'fetched'; text: string }
  | { kind: 'compacted'; time: number };

/** The opening quote is left out, because a search that starts with so common a char is slow. */
const USAGE = 'usage"';
/**
 * The other wanted lines show their kind near their start. Searching whole lines for each kind would take twice as
 * long.
 */
const HEAD = {
  bytes: 600,
  marks: /"(?:attachment|cost-state|compact_boundary)"|<skill-format>|^\{"parentUuid":null/,
};
/** A search for a longer needle first builds a table, which takes longer than searching a line. */
const SHORT_NEEDLE = 6;
const READERS = ['Read', 'Grep', 'Bash', 'PowerShell'];

/**
 * A transcript's requests and what was added to them, in order. When a tool reads a file with one of the `watched`
 * names, its result is a `fetched` event.
 */
export function* eventsIn(
  files: FileView,
  transcript: string,
  options: Omit<ScanOptions, 'containing'>,
  watched: string[] = [],
): Generator<TranscriptEvent> {
  const awaited = new Set<string>();
  const isMarked = (line: () => Buffer) =>
    HEAD.marks.test(line().toString('latin1', 0, HEAD.bytes)) ||
    (awaited.size > 0 && [...awaited].some((id) => line().includes(id)));
  const needles = watched.map((name) => Buffer.from(name).subarray(0, SHORT_NEEDLE));
  // A line with no time is dated by its file.
  const lastWrite = files.stat(transcript)?.mtimeMs ?? 0;

  // A reply has a line for each of its blocks, and the last has the final count.
  let pending: Request | undefined;
  for (const record of scanRecords(files, transcript, {
    ...options,
    containing: [USAGE],
    alsoWants: isMarked,
    shortcut: (line) => shortcut(line, needles),
  })) {
    const { content } = recordOf(record.message);
    if (watched.length > 0 && Array.isArray(content))
      for (const fetch of fetchesIn(content, watched, awaited)) yield fetch;
    const event = eventOf(record, Date.parse(scalarText(record.timestamp)) || lastWrite);
    if (!event) continue;
    if (pending && !(event.kind === 'request' && event.id === pending.id)) yield pending;
    pending = event.kind === 'request' ? event : undefined;
    if (!pending) yield event;
  }
  if (pending) yield pending;
}

/** The text of a message or a tool's result, which is a string or a list of blocks. */
export const textIn = (content: unknown): string =>
  textsOf([content].flat().map((block) => recordOf(block).text ?? block)).join('\n');

/** Adds each call that reads a watched file to `awaited`, and gives the results of the calls that were awaited. */
function fetchesIn(blocks: unknown[], names: string[], awaited: Set<string>): TranscriptEvent[] {
  const fetched: TranscriptEvent[] = [];
  for (const block of blocks) {
    const { id, name, input, tool_use_id, content } = recordOf(block);
    if (tool_use_id && awaited.delete(scalarText(tool_use_id)))
      fetched.push({ kind: 'fetched', text: textIn(content) });
    if (!id || !READERS.includes(scalarText(name))) continue;
    const given = textsOf(Object.values(recordOf(input)));
    if (given.some((text) => names.some((file) => text.includes(file)))) awaited.add(scalarText(id));
  }
  return fetched;
}

function eventOf(record: Record<string, unknown>, time: number): TranscriptEvent | undefined {
  const { type, attachment, message } = record;
  const { id, model, usage, content } = recordOf(message);
  if (type === 'assistant' && isRecord(usage)) {
    const { tokens, longWrite } = countsOfReply(usage);
    // The client writes lines of its own, such as errors, with a count of zero.
    if (promptTokensOf(tokens) + tokens.output === 0) return undefined;
    return {
      kind: 'request',
      id: scalarText(id ?? record.requestId ?? record.uuid),
      time,
      model: scalarText(model),
      tokens,
      longWrite,
    };
  }
  if (type === 'attachment' && isRecord(attachment)) {
    const chars = sumOf([record.rendered].flat(), (one) => textIn(recordOf(one).content).length);
    return { kind: 'attachment', attachment, chars };
  }
  if (type === 'system' && record.subtype === 'compact_boundary') return { kind: 'compacted', time };
  if (type === 'cost-state') {
    const isPriced = typeof record.totalCostUSD === 'number' && record.hasUnknownModelCost !== true;
    const models = billedForModels(record.modelUsage);
    return {
      kind: 'cost',
      startTime: countOf(record.startTime),
      models,
      tokens: models.reduce((sum, { tokens }) => addTokens(sum, tokens), noTokens()),
      usd: isPriced ? countOf(record.totalCostUSD) : undefined,
    };
  }
  if (type !== 'user') return undefined;
  const [header, body] = record.isMeta && Array.isArray(content) ? content.map(recordOf) : [];
  const name = /<command-name>(.*)<\/command-name>\n<skill-format>/.exec(scalarText(header?.text))?.[1];
  if (name) return { kind: 'preloaded', name, text: scalarText(body?.text) };
  return record.parentUuid === null ? { kind: 'task', time, chars: textIn(content).length } : undefined;
}
