import { type FileView, isRecord, recordOf, scalarText } from '@memfleet/files';
import { type ScanOptions, scanRecords } from './records.ts';
import { countOf, promptTokensOf, type Tokens, tokensOfModels, tokensOfReply } from './tokens.ts';

export interface Request {
  kind: 'request';
  id: string;
  time: number;
  tokens: Tokens;
}

/** The client's own running total for a session, subagents and compactions included. */
export interface CostState {
  kind: 'cost';
  /** When the counting began. A forked session continues its parent's count. */
  startTime: number;
  tokens: Tokens;
  usd: number | undefined;
}

export type TranscriptEvent =
  | Request
  | CostState
  | { kind: 'attachment'; attachment: Record<string, unknown> }
  | { kind: 'preloaded'; name: string; text: string }
  | { kind: 'compacted' };

/** The opening quote is left out, because a search that starts with so common a char is slow. */
const USAGE = 'usage"';
/**
 * The other wanted lines show their kind near their start. Searching whole lines for each kind would take twice as
 * long.
 */
const HEAD = { bytes: 600, marks: /"(?:attachment|cost-state|compact_boundary)"|<skill-format>/ };
const isMarked = (line: () => Buffer) => HEAD.marks.test(line().toString('latin1', 0, HEAD.bytes));

/** What one transcript says of its requests and of what they carried, in order. */
export function* eventsIn(
  files: FileView,
  transcript: string,
  options: Omit<ScanOptions, 'containing'>,
): Generator<TranscriptEvent> {
  // A reply has a line for each of its blocks, and the last has the final count.
  let pending: Request | undefined;
  for (const record of scanRecords(files, transcript, {
    ...options,
    containing: [USAGE],
    alsoWants: isMarked,
    needsText: isMarked,
  })) {
    const event = eventOf(record);
    if (!event) continue;
    if (pending && !(event.kind === 'request' && event.id === pending.id)) yield pending;
    pending = event.kind === 'request' ? event : undefined;
    if (!pending) yield event;
  }
  if (pending) yield pending;
}

function eventOf(record: Record<string, unknown>): TranscriptEvent | undefined {
  const { type, attachment, message } = record;
  const { id, usage, content } = recordOf(message);
  if (type === 'assistant' && isRecord(usage)) {
    const tokens = tokensOfReply(usage);
    // The client writes lines of its own, such as errors, with a count of zero.
    if (promptTokensOf(tokens) + tokens.output === 0) return undefined;
    const time = Date.parse(scalarText(record.timestamp));
    return { kind: 'request', id: scalarText(id ?? record.requestId ?? record.uuid), time, tokens };
  }
  if (type === 'attachment' && isRecord(attachment)) return { kind: 'attachment', attachment };
  if (type === 'system' && record.subtype === 'compact_boundary') return { kind: 'compacted' };
  if (type === 'cost-state') {
    const isPriced = typeof record.totalCostUSD === 'number' && record.hasUnknownModelCost !== true;
    const usd = isPriced ? countOf(record.totalCostUSD) : undefined;
    return {
      kind: 'cost',
      startTime: countOf(record.startTime),
      tokens: tokensOfModels(record.modelUsage),
      usd,
    };
  }
  const [header, body] =
    type === 'user' && record.isMeta && Array.isArray(content) ? content.map(recordOf) : [];
  const name = /<command-name>(.*)<\/command-name>\n<skill-format>/.exec(scalarText(header?.text))?.[1];
  return name ? { kind: 'preloaded', name, text: scalarText(body?.text) } : undefined;
}
