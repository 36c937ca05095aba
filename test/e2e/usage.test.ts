import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sumOf } from '@memfleet/files';
import { type ApiRequest, recorderVariables, startClient, startRecorder } from '@memfleet/probe';
import type { AgentUsage } from '@memfleet/report';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { definition, onStart, skill } from '../conformance/case.ts';
import { json, memfleet, succeed, variablesOf } from '../support/cli.ts';
import { CLIENT } from '../support/programs.ts';

const tokensIn = ({ texts, toolTexts }: ApiRequest) =>
  Math.round(Buffer.byteLength([...texts, ...toolTexts].join('')) / 4);

/** A whole run of the real client, billed as by a cache: an opening request is written, and a later one mostly read. */
async function session(sandbox: Sandbox, spawns: string[], args: string[] = [], prompt = 'Go on.') {
  const left = [...spawns];
  const isSpawn = ({ texts }: ApiRequest) => texts.some((text) => text.trim().endsWith('Do the part.'));
  const recorder = await startRecorder(
    (request) => {
      if (isSpawn(request)) return request.isOpening ? { name: 'Missing', input: {} } : 'text';
      const type = left.shift();
      return type
        ? { name: 'Agent', input: { description: 'Part', prompt: 'Do the part.', subagent_type: type } }
        : 'text';
    },
    (request) => {
      const cached = request.isOpening ? 0 : tokensIn(request) - 20;
      return {
        input_tokens: 3,
        output_tokens: 7,
        cache_read_input_tokens: cached,
        cache_creation_input_tokens: tokensIn(request) - cached,
      };
    },
  );
  try {
    const variables = {
      ...variablesOf(sandbox),
      ...recorderVariables(recorder.url),
      CLAUDE_CODE_FORK_SUBAGENT: '1',
    };
    await startClient({
      command: CLIENT,
      args: ['-p', prompt, ...args],
      cwd: sandbox.repo,
      variables,
      timeoutMs: 45_000,
    }).exited;
    return recorder.requests;
  } finally {
    recorder.close();
  }
}

/** The last `cost-state` line of each session. */
function costStates(sandbox: Sandbox) {
  const dir = join(sandbox.path('$MEMORY'), '..');
  return readdirSync(dir)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => readFileSync(join(dir, name), 'utf8').split('\n'))
    .map((lines) => JSON.parse(lines.findLast((line) => line.startsWith('{"type":"cost-state"')) ?? ''));
}

const usageOf = async (sandbox: Sandbox): Promise<AgentUsage[]> =>
  (await json(sandbox, ['report', '--usage'])).usage.agents;
const TABLE = `## Tables\n\n${Array.from({ length: 400 }, (_, row) => `| table_${row} | holds the rows of kind ${row} |\n`).join('')}`;
const PROJECT = {
  'CLAUDE.md': `# Shop\n\nNever push to main.\n\n${TABLE}`,
  '.claude/skills/ship/SKILL.md': skill('Ships a release.', '', 'Tag it, and push the tag.'),
  '.claude/agents/w.md': definition('w', 'Works.', 'memory: project\nskills: ship\nmodel: haiku'),
  '.claude/settings.json': onStart('echo Good morning, all.'),
};

it("sums to the client's own cost-state, over subagents, forks, --continue and /compact", async () => {
  const sandbox = createSandbox(PROJECT);
  const requests = [
    ...(await session(sandbox, ['w', 'general-purpose', 'w', 'Explore'])),
    ...(await session(sandbox, [], ['--continue'], '/compact')),
    ...(await session(sandbox, ['general-purpose'], ['--continue'])),
    ...(await session(sandbox, ['fork'])),
  ];
  const [{ measured, estimated }] = (await usageOf(sandbox)) as [AgentUsage];
  const states = costStates(sandbox);
  const total = (key: string) =>
    sumOf(
      states.flatMap(({ modelUsage }) => Object.values<Record<string, number>>(modelUsage)),
      (model) => model[key] ?? 0,
    );
  expect(measured.tokens).toEqual({
    input: total('inputTokens'),
    cacheWrite: total('cacheCreationInputTokens'),
    cacheRead: total('cacheReadInputTokens'),
    output: total('outputTokens'),
  });
  expect(measured.tokens.output).toBe(7 * requests.length);
  const compactions = requests.filter(({ texts }) => texts.at(-1)?.includes('Respond with TEXT ONLY')).length;
  expect(compactions).toBeGreaterThan(0);
  expect(measured.other.output).toBe(7 * compactions);
  expect(measured.cost).toEqual({
    usd: expect.closeTo(
      sumOf(states, (state) => state.totalCostUSD),
      5,
    ),
    sessions: 2,
  });
  expect(Object.fromEntries(measured.subagents.map(({ type, spawns }) => [type, spawns]))).toEqual({
    w: 2,
    'general-purpose': 2,
    Explore: 1,
    fork: 1,
  });

  // The compaction's request has no line of its own, and so is in no block.
  const carriers =
    requests.filter(({ texts }) => texts.some((text) => text.includes('table_399'))).length - compactions;
  const tables = estimated.blocks.find(({ section }) => section === 'Tables');
  expect(tables).toMatchObject({ channel: 'claude-md', path: sandbox.path('CLAUDE.md') });
  expect(tables?.tokens).toBe(carriers * Math.round(TABLE.trimEnd().length / 4));
  expect(new Set(estimated.blocks.map(({ channel }) => channel))).toEqual(
    new Set([
      'claude-md',
      'git-snapshot',
      'skill-listing',
      'subagent-listing',
      'session-start-hook',
      'agent-prompt',
      'memory-instructions',
      'preloaded-skill',
    ]),
  );
  expect(estimated.assumedThreads).toBe(0);
}, 120_000);

it('counts what a forked session inherits only once', async () => {
  const sandbox = createSandbox(PROJECT);
  const requests = [
    ...(await session(sandbox, ['w'])),
    ...(await session(sandbox, [], ['--continue', '--fork-session'])),
  ];
  const [{ measured }] = (await usageOf(sandbox)) as [AgentUsage];
  expect([measured.sessions, measured.tokens.output, measured.other.output]).toEqual([
    2,
    7 * requests.length,
    0,
  ]);
  expect(measured.cost?.usd).toBeCloseTo(
    Math.max(...costStates(sandbox).map((state) => state.totalCostUSD)),
    5,
  );
});

it('says what a move would have saved, and then shows a spawn before and since', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': PROJECT['CLAUDE.md'].replace('## Tables', '<!-- memfleet:main -->\n## Tables'),
    '.claude/agents/general-purpose.md': definition('general-purpose', 'Works.'),
  });
  await session(sandbox, ['general-purpose']);
  const [{ estimated }] = (await usageOf(sandbox)) as [AgentUsage];
  await succeed(sandbox, ['slim', '--yes']);
  await session(sandbox, ['general-purpose']);
  const [{ measured }] = (await usageOf(sandbox)) as [AgentUsage];
  const { before, since } = measured.change?.firstRequests[0] ?? {};
  const saved = 2 * ((before?.tokens ?? 0) - (since?.tokens ?? 0));
  expect(estimated.moves).toEqual([
    { command: 'memfleet slim', tokens: expect.toSatisfy((tokens) => Math.abs(tokens / saved - 1) < 0.03) },
  ]);
  expect(await succeed(sandbox, ['report', '--usage'])).toMatch(
    /before and since `memfleet slim`.*\n.*\n +general-purpose +[\d,]+ \(1 spawn\) +[\d,]+ \(1 spawn\)/,
  );
});

it('tells apart agents that differ only in the prompt that a script adds', async () => {
  const agents = ['karo', 'gunshi'].map((name) => ({ name, appendSystemPromptFile: `${name}.md` }));
  const sandbox = createSandbox({
    'karo.md': 'You hand out the work.',
    'gunshi.md': 'You check it.',
    '.memfleetrc.json': { agents },
  });
  await session(sandbox, [], ['--append-system-prompt-file', 'karo.md']);
  await session(sandbox, []);
  const usage = await usageOf(sandbox);
  expect(usage.map(({ name }) => name)).toEqual(['karo', null]);
  expect(usage[0]?.estimated.blocks).toContainEqual(
    expect.objectContaining({ channel: 'system-prompt', path: sandbox.path('karo.md') }),
  );
});

it.each(['soon', '2026-02-30', '5'])('refuses --since %s', async (when) => {
  expect(await memfleet(createSandbox(PROJECT), ['report', '--since', when])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('30d'),
  });
});
