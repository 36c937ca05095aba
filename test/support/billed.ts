import { memoizeWeakly } from '@memfleet/base/files';
import { sizeOf } from '@memfleet/model/claude-code';
import { type ApiRequest, recorderVariables, startClient, startRecorder } from '@memfleet/report/probe';
import type { Sandbox } from '@memfleet/sandbox';
import { variablesOf } from './cli.ts';
import { CLIENT } from './programs.ts';

/** A tokenizer that gives a quarter more than memfleet estimates, so that only a fitted estimate is right. */
export const countOf = (text: string): number => 1.25 * sizeOf(text).newer;

/** The client's system prompt has this many blocks. */
const SYSTEM_BLOCKS = 2;

const cacheOf = memoizeWeakly((_: Sandbox) => new Set<string>());

export const letCacheLapse = (sandbox: Sandbox): void => cacheOf(sandbox).clear();

/** As the API bills: the cache is marked at the end of the system prompt and of the messages, and lapses only when told to. */
function usageOf(cache: Set<string>, request: ApiRequest, count: (text: string) => number) {
  const { model, toolTexts, toolResults } = request;
  // The API takes this block out before it counts or caches.
  const texts = request.texts.filter((text) => !text.startsWith('x-anthropic-billing-header'));
  const tools = toolTexts.filter((tool) => !tool.includes('"defer_loading":true')).join();
  const upTo = (blocks: number) => [tools, ...texts.slice(0, blocks)].join('\n');
  const cached = Array.from({ length: texts.length }, (_, index) => upTo(index + 1)).findLast((prefix) =>
    cache.has(model + prefix),
  );
  for (const mark of [SYSTEM_BLOCKS, texts.length]) cache.add(model + upTo(mark));
  const read = Math.round(count(cached ?? ''));
  const whole = Math.round(count(upTo(texts.length) + toolResults.map(({ text }) => text).join('')));
  return {
    input_tokens: 3,
    output_tokens: 7,
    cache_read_input_tokens: read,
    cache_creation_input_tokens: whole - read,
  };
}

interface Options {
  args?: string[];
  prompt?: string;
  dir?: string;
  /** The one call that each spawn makes. */
  call?: { name: string; input: object };
  count?(text: string): number;
  /** Each spawn ends before the next begins. */
  waits?: boolean;
}

let tasks = 0;

/** A whole run of the real client, which spawns these subagents in turn. Each has a task of its own, and two requests. */
export async function billedSession(
  sandbox: Sandbox,
  spawns: string[],
  {
    args = [],
    prompt = `Go on with job ${tasks++}.`,
    dir = '.',
    call = { name: 'Missing', input: {} },
    count = countOf,
    waits = false,
  }: Options = {},
): Promise<ApiRequest[]> {
  const left = [...spawns];
  const isSpawn = ({ texts }: ApiRequest) => texts.some((text) => /Do part \d+\.$/.test(text.trim()));
  const recorder = await startRecorder(
    (request) => {
      if (isSpawn(request)) return request.isOpening ? call : 'text';
      const type = left.shift();
      const input = { description: 'Part', prompt: `Do part ${tasks++}.`, subagent_type: type };
      return type ? { name: 'Agent', input: waits ? { ...input, run_in_background: false } : input } : 'text';
    },
    (request) => usageOf(cacheOf(sandbox), request, count),
  );
  try {
    await startClient({
      command: CLIENT,
      args: ['-p', prompt, ...args],
      cwd: sandbox.path(dir),
      variables: {
        ...variablesOf(sandbox),
        ...recorderVariables(recorder.url),
        CLAUDE_CODE_FORK_SUBAGENT: waits ? '0' : '1',
      },
      timeoutMs: 45_000,
    }).exited;
    return recorder.requests;
  } finally {
    recorder.close();
  }
}
