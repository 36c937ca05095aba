import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { listen } from './listen.ts';
import { type ApiRequest, parseRequest } from './request.ts';

export interface ToolCall {
  name: string;
  input: object;
}

/** `hold` never answers, which keeps the client from finishing its turn. */
export type Reply = ToolCall | 'text' | 'hold';

interface Recorder {
  url: string;
  requests: ApiRequest[];
  close(): void;
}

/** A stand-in for the Messages API. */
export async function startRecorder(
  replyTo: (request: ApiRequest) => Reply,
  usageOf: (request: ApiRequest) => object = () => ({ input_tokens: 1, output_tokens: 1 }),
): Promise<Recorder> {
  const requests: ApiRequest[] = [];
  const server = await listen((incoming, body, response) => {
    if (!/\/v1\/messages(?:\?|$)/.test(incoming.url ?? '')) return void response.end('{}');
    const request = parseRequest(incoming.headers, body);
    requests.push(request);
    const reply = replyTo(request);
    if (reply !== 'hold') stream(response, reply, request.model, usageOf(request));
  });
  return { ...server, requests };
}

function stream(response: ServerResponse, reply: ToolCall | 'text', model: string, usage: object): void {
  const id = randomUUID().replaceAll('-', '');
  const [block, delta] =
    reply === 'text'
      ? [
          { type: 'text', text: '' },
          { type: 'text_delta', text: 'Done.' },
        ]
      : [
          { type: 'tool_use', id: `toolu_${id}`, name: reply.name, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
        ];
  const events = {
    message_start: {
      message: {
        id: `msg_${id}`,
        type: 'message',
        role: 'assistant',
        model,
        content: [],
        stop_reason: null,
        usage,
      },
    },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: reply === 'text' ? 'end_turn' : 'tool_use' }, usage },
    message_stop: {},
  };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    Object.entries(events)
      .map(([type, data]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
      .join(''),
  );
}
