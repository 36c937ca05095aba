import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sumOf } from '@memfleet/base/files';
import type { AgentUsage, Bill, Money } from '@memfleet/report';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { definition, onStart, skill } from '../conformance/case.ts';
import { countOf, billedSession as session } from '../support/billed.ts';
import { json, memfleet, succeed } from '../support/cli.ts';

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
    ...(await session(sandbox, [], { args: ['--continue'], prompt: '/compact' })),
    ...(await session(sandbox, ['general-purpose'], { args: ['--continue'] })),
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
  expect((tables?.tokens ?? 0) / (carriers * countOf(TABLE.trimEnd()))).toBeCloseTo(1, 2);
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

  const { bill } = (await json(sandbox, ['report', '--usage'])).usage as { bill: Bill };
  expect(bill.total.tokens).toEqual(measured.tokens);
  for (const parts of [bill.days, bill.threads, [...bill.sections, bill.rest]])
    expect(sumOf<Money>(parts, ({ usd }) => usd ?? 0)).toBeCloseTo(measured.cost?.usd ?? 0, 5);
  expect(sumOf(bill.days, ({ output }) => output.tokens)).toBe(7 * requests.length);
  expect(await succeed(sandbox, ['report', '--usage'])).toContain(
    "the client's text for memory: in .claude/agents/w.md",
  );
  expect(await succeed(sandbox, ['report'])).toMatch(
    /memory instructions +the client's own, added by memory: /,
  );
}, 120_000);

it('counts what a forked session inherits only once', async () => {
  const sandbox = createSandbox(PROJECT);
  const requests = [
    ...(await session(sandbox, ['w'])),
    ...(await session(sandbox, [], { args: ['--continue', '--fork-session'] })),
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
  // The third request on record fits the estimate.
  await session(sandbox, []);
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
    /after `memfleet slim`.*\n.*\n +general-purpose +1 → 1 +[\d,]+ → [\d,]+ .* too few spawns to tell/,
  );
});

it('tells apart agents that differ only in the prompt that a script adds', async () => {
  const agents = ['karo', 'gunshi'].map((name) => ({ name, appendSystemPromptFile: `${name}.md` }));
  const sandbox = createSandbox({
    'karo.md': 'You hand out the work.',
    'gunshi.md': 'You check it.',
    '.memfleetrc.json': { agents },
  });
  await session(sandbox, [], { args: ['--append-system-prompt-file', 'karo.md'] });
  await session(sandbox, []);
  const usage = await usageOf(sandbox);
  expect(usage.map(({ name }) => name)).toEqual(['karo', null]);
  expect(usage[0]?.estimated.blocks).toContainEqual(
    expect.objectContaining({ channel: 'system-prompt', path: sandbox.path('karo.md') }),
  );
});

it.each([
  ['by its memory store', {}],
  ['by its commits, where memory is off', { '.claude/settings.json': { autoMemoryEnabled: false } }],
])("keeps a removed worktree's sessions %s, and takes no other repo's", async (_, more) => {
  const sandbox = createSandbox({ ...PROJECT, 'web/index.html': '', ...more });
  const git = (cwd: string, line: string) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b.c', ...line.split(' ')], { cwd });
  sandbox.write({ '../other/CLAUDE.md': PROJECT['CLAUDE.md'] });
  for (const [repo, tree] of [
    ['.', '../trees/side'],
    ['../other', '../repo-side'],
  ] as const)
    for (const line of ['init -q', 'add -A', 'commit -qm first', `worktree add -q ${tree}`])
      git(sandbox.path(repo), line);
  await session(sandbox, ['w'], { dir: '../trees/side/web' });
  await session(sandbox, [], { dir: '../repo-side' });
  const [before] = await usageOf(sandbox);
  expect(before?.measured.sessions).toBe(1);

  git(sandbox.repo, 'worktree remove --force ../trees/side');
  git(sandbox.path('../other'), 'worktree remove --force ../repo-side');
  rmSync(sandbox.path('../trees'), { recursive: true });
  expect(await usageOf(sandbox)).toMatchObject([
    { measured: before?.measured, estimated: { blocks: before?.estimated.blocks } },
  ]);
  expect((await json(sandbox, ['report'])).agents[0].subagents).toContainEqual(
    expect.objectContaining({ type: 'w', spawns: 1 }),
  );
});

it.each(['soon', '2026-02-30', '5'])('refuses --since %s', async (when) => {
  expect(await memfleet(createSandbox(PROJECT), ['report', '--since', when])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('30d'),
  });
});
