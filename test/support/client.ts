import {
  type ApiRequest,
  type Reply,
  recorderVariables,
  recordSession,
  startClient,
  startRecorder,
  type ToolCall,
} from '@memfleet/report/probe';
import type { Sandbox } from '@memfleet/sandbox';
import { variablesOf } from './cli.ts';
import { CLIENT } from './programs.ts';

export interface Start {
  /** From the sandbox's repo. */
  dir?: string;
  args?: string[];
  variables?: Record<string, string>;
}

function clientStart(sandbox: Sandbox, url: string, { dir = '.', args = [], variables }: Start) {
  return {
    command: CLIENT,
    args,
    cwd: sandbox.path(dir),
    variables: { ...variablesOf(sandbox), ...recorderVariables(url), ...variables },
    timeoutMs: 45_000,
  };
}

export const requestsOf = (sandbox: Sandbox, start: Start = {}, subagentType = 'general-purpose') =>
  recordSession({ start: (url) => clientStart(sandbox, url, start), subagentType });

/** All the text that the real client gives a new session's main thread, and one subagent. */
export async function received(...session: Parameters<typeof requestsOf>) {
  const { main, subagent } = await requestsOf(...session);
  const textOf = (request?: ApiRequest) =>
    [...(request?.texts ?? []), ...(request?.toolTexts ?? [])].join('\n');
  return { main: textOf(main), subagent: textOf(subagent) };
}

/** Runs a whole session in which `replyTo` plays the model, and gives its requests. */
export async function play(
  sandbox: Sandbox,
  start: Start,
  replyTo: (request: ApiRequest) => Reply,
  prompt = 'Go on.',
) {
  const recorder = await startRecorder((request) => (request.tools.length > 0 ? replyTo(request) : 'text'));
  try {
    const options = clientStart(sandbox, recorder.url, start);
    await startClient({ ...options, args: ['-p', prompt, ...options.args] }).exited;
    return recorder.requests;
  } finally {
    recorder.close();
  }
}

/** The model makes these calls, one after another. */
export async function act(sandbox: Sandbox, start: Start, calls: ToolCall[], prompt?: string) {
  const remaining = [...calls];
  const last = (await play(sandbox, start, () => remaining.shift() ?? 'text', prompt)).at(-1);
  return { results: last?.toolResults ?? [], text: last?.texts.join('\n') ?? '' };
}

export const read = (file_path: string): ToolCall => ({ name: 'Read', input: { file_path } });
export const write = (file_path: string, content: string): ToolCall => ({
  name: 'Write',
  input: { file_path, content },
});
export const edit = (file_path: string, old_string: string, new_string: string): ToolCall => ({
  name: 'Edit',
  input: { file_path, old_string, new_string },
});
