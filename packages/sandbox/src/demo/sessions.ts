import type { Tree } from '../index.ts';
import { sessionsKeyOf } from '../sandbox.ts';

/** Made-up counts, in tokens: what every thread shares in the cache, what it starts with, and what a turn adds. */
const TOKENS = { shared: 9_000, context: 14_000, turn: 1_200, reply: 300 };

/** A thread's replies. Each request reads the one before it from the cache. */
const replies = (thread: string, count: number, context: number, timestamp: string) =>
  Array.from({ length: count }, (_, turn) => ({
    type: 'assistant',
    timestamp,
    message: {
      id: `${thread}-${turn}`,
      model: 'claude-opus-5-6',
      usage: {
        input_tokens: 3,
        cache_read_input_tokens: TOKENS.shared + (turn && context + (turn - 1) * TOKENS.turn),
        cache_creation_input_tokens: turn ? TOKENS.turn : context,
        output_tokens: TOKENS.reply,
      },
    },
  }));

const asLines = (records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** The transcripts of one session of today. */
export function sessionFiles(cwd: string, id: string, spawns: number): Tree {
  const base = `$SESSIONS/${sessionsKeyOf(cwd)}/${id}`;
  const timestamp = new Date().toISOString();
  const line = {
    type: 'user',
    cwd,
    sessionId: id,
    timestamp,
    message: { role: 'user', content: 'Good morning.' },
  };
  const subagents = Array.from({ length: spawns }, (_, index) => {
    const isExplorer = index % 4 === 3;
    const own = replies(`${id}-${index}`, 3, isExplorer ? TOKENS.turn : TOKENS.context, timestamp);
    return [
      [`${base}/subagents/agent-${index}.jsonl`, asLines([{ ...line, isSidechain: true }, ...own])],
      [
        `${base}/subagents/agent-${index}.meta.json`,
        { agentType: isExplorer ? 'Explore' : 'general-purpose' },
      ],
    ];
  });
  return {
    [`${base}.jsonl`]: asLines([line, ...replies(id, spawns + 1, TOKENS.context, timestamp)]),
    ...Object.fromEntries(subagents.flat()),
  };
}
