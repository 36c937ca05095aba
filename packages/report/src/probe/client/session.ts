import { excerpt, MemfleetError } from '@memfleet/base/files';
import { type ClientStart, startClient } from './process.ts';
import { type Reply, startRecorder } from './recorder.ts';
import type { ApiRequest } from './request.ts';

const MAIN_PROMPT = 'memfleet probe: start one subagent';
const SUBAGENT_PROMPT = 'memfleet probe: you are the subagent';

/** The client answers a call of a tool that does not exist with an error, and runs nothing. */
const IDLE_CALL = { name: 'MemfleetProbe', input: {} };
/** A subagent with `maxTurns: 1` makes no second request. */
const SECOND_REQUEST_WAIT_MS = 5_000;

/** The main thread's first request, and a subagent's second, since some of a subagent's context arrives only then. */
export interface Recording {
  main: ApiRequest;
  subagent: ApiRequest | undefined;
  noSubagentBecause: string | undefined;
}

interface SessionOptions {
  /** How to start the client against the recorder at `url`. The prompt is added to the arguments afterwards. */
  start(url: string): ClientStart | Promise<ClientStart>;
  subagentType: string;
  /** Runs while the client waits for its replies, just before it is ended. */
  beforeEnd?(): Promise<void>;
}

/** No turn ever finishes, so no Stop hook runs and the client saves no memory. */
export async function recordSession({ start, subagentType, beforeEnd }: SessionOptions): Promise<Recording> {
  const recording: Partial<Recording> = {};
  let finish = () => {};
  const finished = new Promise<void>((resolve) => {
    finish = resolve;
  });
  const end = (outcome: Partial<Recording>): Reply => {
    Object.assign(recording, outcome);
    finish();
    return 'hold';
  };

  let timer: NodeJS.Timeout | undefined;
  const spawnToolIn = ({ tools }: ApiRequest) => tools.find((tool) => tool === 'Agent' || tool === 'Task');

  const recorder = await startRecorder((request) => {
    const says = (prompt: string) => request.texts.some((text) => text.trim().endsWith(prompt));
    if (says(SUBAGENT_PROMPT)) {
      if (recording.subagent) return end({ subagent: request });
      recording.subagent = request;
      timer = setTimeout(finish, SECOND_REQUEST_WAIT_MS);
      return IDLE_CALL;
    }
    if (!says(MAIN_PROMPT)) return 'text';
    const name = spawnToolIn(request);
    if (request.isOpening) {
      recording.main = request;
      const input = { description: 'Probe', prompt: SUBAGENT_PROMPT, subagent_type: subagentType };
      return name ? { name, input } : IDLE_CALL;
    }
    if (!name) return end({ noSubagentBecause: 'this agent has no tool for starting one' });
    const refusal = request.toolResults.find(({ isError }) => isError);
    return refusal
      ? end({ noSubagentBecause: `the client refused to start it: ${excerpt(refusal.text, 200)}` })
      : 'hold';
  });

  try {
    const options = await start(recorder.url);
    const client = startClient({ ...options, args: ['-p', MAIN_PROMPT, ...options.args] });
    const output = await Promise.race([finished, client.exited]);
    if (output === undefined) await beforeEnd?.().finally(client.kill);
    client.kill();
    await client.exited;
    const { main, subagent, noSubagentBecause } = recording;
    if (main && (subagent || noSubagentBecause)) return { main, subagent, noSubagentBecause };
    throw new MemfleetError(
      `the client ended before ${main ? 'it started a subagent' : 'its first request'}${output ? `: ${excerpt(output, 300)}` : ''}`,
      {
        code: 'probe-failed',
        file: options.command,
        nextStep: 'Check that this is Claude Code, and that no hook blocks the prompt.',
      },
    );
  } finally {
    clearTimeout(timer);
    recorder.close();
  }
}
