import { projectKey } from '@memfleet/model/claude-code';
import { addSession } from '@memfleet/model/testing';
import type { Sandbox } from '@memfleet/sandbox';

export const DAY_MS = 86_400_000;
/** For any model. */
export const THOUSAND_TOKENS = '12345'.repeat(250);

let replies = 0;

/** On Sonnet 4.6 a million tokens cost $3.75 to write, $0.30 to read and $15 as output. */
export const reply = (
  write: number,
  read: number,
  {
    id = `m${replies++}`,
    daysAgo = 0,
    output = 1,
    model = 'claude-sonnet-4-6',
    longWrite = 0,
    content = [] as object[],
  } = {},
) => ({
  type: 'assistant',
  timestamp: new Date(Date.now() - daysAgo * DAY_MS).toISOString(),
  message: {
    id,
    model,
    content,
    usage: {
      input_tokens: 0,
      cache_creation_input_tokens: write,
      cache_read_input_tokens: read,
      cache_creation: { ephemeral_1h_input_tokens: longWrite },
      output_tokens: output,
    },
  },
});

export const loaded = (content: string, type = 'Project', path = '/r/CLAUDE.md') => ({
  attachment: { type: 'instructions', files: [{ path, type, content }] },
  type: 'attachment',
});

export const cost = (usd: number, write: number, more = {}) => ({
  type: 'cost-state',
  totalCostUSD: usd,
  modelUsage: { 'claude-sonnet-4-6': { cacheCreationInputTokens: write, outputTokens: 1 } },
  ...more,
});

let sessions = 0;

/** A session that began at `time`, with one spawn of `w`. The spawn's lines follow each other by a second. */
export function addSpawn(sandbox: Sandbox, time: number, lines: object[]): void {
  const id = `spawning-${sessions++}`;
  const at = (line: object, index: number) => ({
    ...line,
    timestamp: new Date(time + index * 1_000).toISOString(),
  });
  const name = `$SESSIONS/${projectKey(sandbox.repo)}/${id}/subagents/agent-0`;
  const task = { parentUuid: null, type: 'user', message: { content: 'Go.' } };
  addSession(sandbox, '.', id, [at({}, 0)]);
  sandbox.write({
    [`${name}.jsonl`]: [task, ...lines].map((line, index) => `${JSON.stringify(at(line, index))}\n`).join(''),
    [`${name}.meta.json`]: { agentType: 'w' },
  });
}
