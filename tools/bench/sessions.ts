import { type Block, CHANNELS } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import type { Random, Tree } from '@memfleet/sandbox';

export interface SessionShape {
  cwd: string;
  id: string;
  time: Date;
  /** The blocks of the main thread, and of each subagent that it spawns. */
  main: Block[];
  spawns: { type: string; blocks: Block[] }[];
  turns: { main: number; spawn: number };
  /** What a tool is given, or gives back. */
  payload(): string;
}

const OWN_PROMPT = 'The words of the client. '.repeat(300);
const OWN_TOOLS = Array.from({ length: 12 }, (_, index) => ({
  name: `Tool${index}`,
  description: 'What it does. '.repeat(250),
}));
const OWN_TOKENS = 12_000;

/** A made-up session, with the kinds of line that the client writes and about their sizes. */
export function generatedSession(random: Random, shape: SessionShape): Tree {
  const base = `$SESSIONS/${projectKey(shape.cwd)}/${shape.id}`;
  return Object.fromEntries([
    [`${base}.jsonl`, threadText(random, shape, shape.id, shape.main, shape.turns.main)],
    ...shape.spawns.flatMap(({ type, blocks }, index) => [
      [
        `${base}/subagents/agent-${index}.jsonl`,
        threadText(random, shape, `${shape.id}-${index}`, blocks, shape.turns.spawn),
      ],
      [`${base}/subagents/agent-${index}.meta.json`, { agentType: type }],
    ]),
  ]);
}

function threadText(
  random: Random,
  { cwd, id, time, payload }: SessionShape,
  thread: string,
  blocks: Block[],
  turns: number,
): string {
  const files = blocks.flatMap(({ channel, path, loaded }) =>
    CHANNELS[channel].arrivesAs === 'file' ? { path, type: 'Project', content: loaded } : [],
  );
  const listing = blocks
    .flatMap(({ channel, loaded }) => (channel === 'skill-listing' ? loaded : []))
    .join('\n');
  const attached = (attachment: object) => ({
    attachment,
    type: 'attachment',
    rendered: [{ content: JSON.stringify(attachment) }],
  });
  const lines: object[] = [
    { type: 'user', message: { role: 'user', content: 'Go on.' } },
    attached({ type: 'skill_listing', content: listing }),
    attached({ type: 'instructions', files }),
    {
      attachment: { type: 'prompt_snapshot', systemPrompt: [OWN_PROMPT], tools: OWN_TOOLS },
      type: 'attachment',
    },
    { type: 'api-request-shape', shape: { system: OWN_PROMPT, tools: OWN_TOOLS } },
  ];
  let [cached, fresh] = [
    OWN_TOKENS,
    Math.round(blocks.reduce((sum, { loaded = '' }) => sum + loaded.length, 0) / 4),
  ];
  for (let turn = 0; turn < turns; turn++) {
    const [input, result] = [payload(), payload()];
    const usage = {
      input_tokens: 3,
      cache_creation_input_tokens: fresh,
      cache_read_input_tokens: cached,
      output_tokens: 50 + random.below(600),
      service_tier: 'standard',
    };
    const reply = (block: object) => ({
      message: {
        id: `msg_${thread}_${turn}`,
        role: 'assistant',
        model: 'claude-opus-5-6',
        content: [block],
        usage,
      },
      type: 'assistant',
    });
    lines.push(
      reply({ type: 'text', text: 'Next, this file.' }),
      reply({ type: 'tool_use', id: `toolu_${thread}_${turn}`, name: 'Edit', input: { content: input } }),
      {
        type: 'user',
        message: { role: 'user', content: [{ type: 'tool_result', content: result }] },
        toolUseResult: result,
      },
    );
    [cached, fresh] = [cached + fresh, Math.round((input.length + result.length) / 4)];
  }
  return lines
    .map((line) => `${JSON.stringify({ ...line, cwd, sessionId: id, timestamp: time.toISOString() })}\n`)
    .join('');
}

const WORDS =
  'const return "value" import /src/app/index.ts error: test\n\t{ } => await path memory is_ready 42 Write naïve'.split(
    ' ',
  );

/** Texts like those that tools take and give, from a few words to a few pages. */
export const payloadsOf = (random: Random): string[] =>
  Array.from({ length: 200 }, () =>
    Array.from({ length: random.pick([5, 20, 80, 300, 3_000]) }, () => random.pick(WORDS)).join(' '),
  );
