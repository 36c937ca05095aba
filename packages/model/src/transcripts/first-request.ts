import { type FileView, isRecord, recordOf, scalarText, textsOf } from '@memfleet/base/files';
import { textIn } from './events.ts';
import { scanRecords } from './records.ts';
import { countsOfReply, promptTokensOf } from './tokens.ts';

/** All the text of a request, with the API's count of its tokens. */
interface FirstRequest {
  model: string;
  text: string;
  tokens: number;
}

const MOST_CHUNKS = 8;

/** Undefined unless the transcript records the whole request, and it has only text. Reads only the start of the file. */
export function firstRequestIn(files: FileView, transcript: string): FirstRequest | undefined {
  const messages = new Map<unknown, unknown>();
  let shape: Record<string, unknown> | undefined;
  let sent: unknown[] = [];
  let chunks = 0;
  for (const record of scanRecords(files, transcript, {
    containing: ['"api-request', 'usage"'],
    afterChunk: () => ++chunks === MOST_CHUNKS,
  })) {
    const { content, model, usage } = recordOf(record.message);
    if (record.type === 'api-request-shape') shape = recordOf(record.shape);
    if (record.type === 'api-request-blob') messages.set(record.hash, content);
    if (record.type === 'api-request')
      sent = record.keep === 0 ? textsOf(record.tail).flatMap((hash) => messages.get(hash)) : [];
    if (record.type !== 'assistant' || !isRecord(usage)) continue;

    const tokens = promptTokensOf(countsOfReply(usage).tokens);
    if (!shape || tokens === 0 || sent.length === 0 || !sent.every(textIn)) return undefined;
    const tools = [shape.tools ?? []].flat().filter((tool) => !recordOf(tool).defer_loading);
    const text = [JSON.stringify(tools), textIn(shape.system), textIn(sent)].join('\n');
    return { model: scalarText(model), text, tokens };
  }
  return undefined;
}
