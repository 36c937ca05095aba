import { existsSync, utimesSync } from 'node:fs';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox, type Sandbox, snapshot } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { describe, expect, it } from 'vitest';
import { git, hook, onStart } from '../conformance/case.ts';
import { json, memfleet, succeed } from '../support/cli.ts';
import { act } from '../support/client.ts';

const TOKEN = `ghp_${'aB3xY9'.repeat(6)}`;
const agentIn = async (sandbox: Sandbox, ...flags: string[]) =>
  (await json(sandbox, ['report', ...flags])).agents.at(-1);

it('lists each block in order, then what only looks as if it loads', async () => {
  const start = JSON.stringify({
    hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: 'seven..' },
  });
  const sandbox = createSandbox({
    '~/.claude/CLAUDE.md': 'user',
    '.claude/settings.json': onStart('echo unread'),
    'agents/a/CLAUDE.md': '@one.md @gone.md @handle',
    'agents/a/one.md': 'é @../../out.md',
    'out.md': 'outside',
    'agents/a/SOUL.md': 'soul',
    'agents/a/claude.local.md': 'case',
    'agents/a/.claude/settings.json': {
      includeGitInstructions: false,
      hooks: {
        SessionStart: [hook('echo start')],
        UserPromptSubmit: [hook('echo hi')],
        SubagentStart: [hook(`echo '${start}'`)],
      },
    },
    '.claude/agents/h.md': '---\nname: h\ndescription: d\nmemory: user\nomitClaudeMd: true\n---\nprompt',
    '~/.claude/agent-memory/h/MEMORY.md': '- own',
    '$MEMORY/MEMORY.md': '- x\n'.repeat(201),
  });
  const agent = await agentIn(sandbox);
  const rows = agent.blocks.map((block: Record<string, string>) => [
    block.channel,
    block.path,
    block.chars,
    block.loadedChars,
    block.cached,
    block.inherited,
  ]);
  const settings = sandbox.path('agents/a/.claude/settings.json');
  const howToSave = 12_884 + sandbox.path('~/.claude/agent-memory/h').length;
  expect(rows).toEqual([
    ['claude-md', sandbox.path('~/.claude/CLAUDE.md'), 4, 4, true, true],
    ['claude-md', sandbox.path('agents/a/CLAUDE.md'), 24, 24, true, true],
    ['import', sandbox.path('agents/a/one.md'), 15, 15, true, true],
    ['import', sandbox.path('out.md'), 7, 0, true, true],
    ['import', sandbox.path('agents/a/gone.md'), null, 0, true, true],
    ['auto-memory', sandbox.path('$MEMORY/MEMORY.md'), 803, 799, true, true],
    ['session-start-hook', settings, 5, 5, true, false],
    ['user-prompt-submit-hook', settings, 2, 2, false, false],
    ['subagent-listing', sandbox.path('.claude/agents/h.md'), 25, 25, true, true],
    ['subagent-start-hook', settings, 7, 7, false, true],
    ['agent-prompt', sandbox.path('.claude/agents/h.md'), 6, 6, true, false],
    ['memory-instructions', sandbox.path('.claude/agents/h.md'), howToSave, howToSave, true, false],
    ['agent-memory', sandbox.path('~/.claude/agent-memory/h/MEMORY.md'), 5, 5, true, false],
    ['import', sandbox.path('agents/a/SOUL.md'), 4, 0, true, true],
    ['claude-md', sandbox.path('agents/a/claude.local.md'), 4, 0, true, true],
    ['session-start-hook', sandbox.path('.claude/settings.json'), null, 0, true, false],
  ]);
  expect(agent).toMatchObject({
    name: 'a',
    memoryDir: sandbox.path('$MEMORY'),
    totals: { session: { chars: 872 }, turn: { chars: 2 }, spawn: { chars: 874 } },
  });
  expect(
    agent.subagents.map(
      ({ type, each }: { type: string; each: { chars: number } }) => `${type} ${each.chars}`,
    ),
  ).toEqual(['general-purpose 874', 'Explore 7', 'Plan 7', `h ${43 + howToSave}`, 'fork 881']);
  expect((await agentIn(sandbox, '--bare')).totals.session.chars).toBe(0);
});

it('opens with one screen: the fleet, and the moves with their commands', async () => {
  const [summary = ''] = (await succeed(createDemo({ agents: 30, personaChars: 3_000 }), ['report'])).split(
    '\nstudio  starts in',
  );
  expect(summary.split('\n').length).toBeLessThanOrEqual(24);
  expect(summary).toMatch(
    /^31 agents[\s\S]*memfleet split stops 31 agents sharing[\s\S]*memfleet migrate takes up to/,
  );
});

it('draws imports as a tree, and marks a cap that is passed', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': '@a.md @c.md',
    'a.md': '@b.md',
    'b.md': 'b',
    'c.md': 'c',
    '$MEMORY/MEMORY.md': '- x\n'.repeat(201),
  });
  expect(await succeed(sandbox, ['report'])).toMatch(
    /├ a\.md.*\n.*│ └ b\.md.*\n.*└ c\.md.*\n.*████████! 200 lines/,
  );
});

describe('spawns', () => {
  const THOUSAND_TOKENS = '12345'.repeat(250);

  it('are counted by type, over the days that the transcripts span', async () => {
    const sandbox = createSandbox({
      'CLAUDE.md': THOUSAND_TOKENS,
      '.claude/settings.json': { includeGitInstructions: false },
    });
    const base = `$SESSIONS/${projectKey(sandbox.repo)}/s`;
    const line = (day: number) =>
      `${JSON.stringify({ cwd: sandbox.repo, timestamp: `2030-01-0${day}T00:00:00Z` })}\n`;
    sandbox.write({ [`${base}.jsonl`]: line(1) });
    for (const [index, agentType] of [
      'general-purpose',
      'general-purpose',
      'general-purpose',
      'Explore',
    ].entries()) {
      sandbox.write({
        [`${base}/subagents/agent-${index}.jsonl`]: line(3),
        [`${base}/subagents/agent-${index}.meta.json`]: { agentType },
      });
    }
    expect((await agentIn(sandbox, '--spawns', '99')).spawns).toEqual({
      source: 'transcripts',
      days: 2,
      perDay: 2,
      tokensPerDay: 1_500,
    });
  });

  it('are unknown without transcripts, unless --spawns stands in', async () => {
    const sandbox = createSandbox({ 'CLAUDE.md': THOUSAND_TOKENS }, { git: false });
    expect((await agentIn(sandbox)).spawns).toBeNull();
    expect((await agentIn(sandbox, '--spawns', '5')).spawns).toMatchObject({
      source: 'given',
      tokensPerDay: 5_000,
    });
  });
});

it('leaves a hook unknown and unrun, until the real client has left its output in a transcript', async () => {
  const sandbox = createSandbox({ '.claude/settings.json': onStart('touch ran; echo abcdef | tr a A') });
  const hookBlock = async () => (await agentIn(sandbox)).blocks.at(-1);
  expect(await hookBlock()).toMatchObject({ chars: null, loadedChars: null });
  await memfleet(sandbox, ['lint']);
  expect(existsSync(sandbox.path('ran'))).toBe(false);
  await act(sandbox, {}, []);
  expect(await hookBlock()).toMatchObject({
    loadedChars: 6,
    sizedBy: 'transcript',
    note: expect.stringContaining('last run in a transcript'),
  });
});

it("runs no program that the repo's git config names, and writes nothing", async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': 'x', '.gitattributes': '* filter=odd.name' });
  git(sandbox, 'add', '.');
  git(sandbox, 'commit', '-m', 'Start');
  for (const key of ['core.fsmonitor', 'core.pager', 'filter.odd.name.clean', 'filter.odd.name.process'])
    git(sandbox, 'config', key, `touch ${sandbox.path('ran')}`);
  utimesSync(sandbox.path('CLAUDE.md'), 1, 1);
  const original = snapshot(sandbox.dir);
  expect(await succeed(sandbox, ['report', '--show', 'main'])).toMatch(
    /Status:\n\(clean\)\n\nRecent commits:\n\w+ Start/,
  );
  expect(snapshot(sandbox.dir)).toEqual(original);
});

describe('--show', () => {
  const sandbox = createSandbox({
    'CLAUDE.md': `Key: ${TOKEN}\n<!-- hidden -->`,
    'big.md': `${'x'.repeat(1_980)} ${TOKEN} ${'y'.repeat(9_000)}`,
    '.claude/settings.json': onStart('cat big.md'),
    '$MEMORY/MEMORY.md': `${'- kept\n'.repeat(200)}- lost`,
  });

  it('prints the text with each cut marked, and masks a secret even where a cut runs through it', async () => {
    const output = await succeed(sandbox, ['report', '--show', 'main']);
    expect(output).toContain(`Key: ${'*'.repeat(40)}\n`);
    expect(output).toContain('- kept\n✂ CUT: 7 more chars do not arrive');
    expect(output).toMatch(/x \*{19}\n✂ CUT: 9,022 more chars/);
    expect(output).not.toMatch(/ghp_|hidden|- lost/);
  });

  it("prints a subagent's share", async () => {
    const { blocks } = await json(sandbox, ['report', '--show', 'subagent']);
    expect(blocks.map(({ channel }: { channel: string }) => channel)).toEqual([
      'claude-md',
      'auto-memory',
      'git-snapshot',
    ]);
  });

  it('asks which agent', async () => {
    expect(await memfleet(createDemo({ memories: 1 }), ['report', '--show', 'main'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--agent'),
    });
  });
});

it("keeps users' text as text in Markdown", async () => {
  const sandbox = createSandbox({
    'agents/<b>|@team/CLAUDE.md': 'x',
    '.claude/settings.json': onStart(`curl [x](y) ${TOKEN}`),
  });
  const output = await succeed(sandbox, ['report', '--format', 'markdown']);
  expect(output).toContain('| &#60;b&#62;&#124;@&#8203;team |');
  expect(output).toContain('<details><summary><b>repo</b>');
  expect(output).not.toMatch(/\[x\]|ghp/);
});
