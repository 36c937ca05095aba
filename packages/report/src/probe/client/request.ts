/** One call to the Messages API. */
export interface ApiRequest {
  headers: Record<string, string | string[] | undefined>;
  model: string;
  /** The system prompt and every message, one string for each text block. */
  texts: string[];
  tools: string[];
  /** Each tool's whole definition, as JSON. */
  toolTexts: string[];
  /** It is the thread's first request: it contains no reply from the model. */
  isOpening: boolean;
  toolResults: { text: string; isError: boolean }[];
}

type Content = string | { type: string; text?: string; content?: Content; is_error?: boolean }[];

interface Body {
  model?: string;
  system?: Content;
  messages?: { role: string; content: Content }[];
  tools?: { name: string }[];
}

const blocksOf = (content: Content = []) =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;
const textsOf = (content?: Content): string[] => blocksOf(content).flatMap(({ text }) => text ?? []);

export function parseRequest(headers: ApiRequest['headers'], json: string): ApiRequest {
  const { model = '', system, messages = [], tools = [] }: Body = JSON.parse(json);
  const results = messages
    .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
    .filter(({ type }) => type === 'tool_result');
  // For older models, the client puts what it adds later inside a tool's result.
  const reminders = results
    .flatMap(({ content }) => textsOf(content))
    .flatMap((text) => /<system-reminder>[\s\S]*/.exec(text) ?? []);
  return {
    headers,
    model,
    texts: [...textsOf(system), ...messages.flatMap(({ content }) => textsOf(content)), ...reminders],
    tools: tools.map(({ name }) => name),
    toolTexts: tools.map((tool) => JSON.stringify(tool)),
    isOpening: messages.every(({ role }) => role !== 'assistant'),
    toolResults: results.map(({ content, is_error }) => ({
      text: textsOf(content).join('\n'),
      isError: is_error === true,
    })),
  };
}
