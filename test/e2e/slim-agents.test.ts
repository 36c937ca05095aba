import { cpSync, renameSync, rmSync } from 'node:fs';
import { numbered } from '@memfleet/memory/testing';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';

const section = (heading: string, word: string, lines: number) =>
  `## ${heading}\n\n${numbered(lines, (number) => `- The ${word} number ${number} is of mild interest to anyone.`)}\n`;
const GUIDE = '# Guide\n\n## Rules\n\nNever push to main.\n';
const instructionsOf = (name: string) =>
  `# ${name}\n\n${section('Domain', name, 200)}${section('Examples', 'example', 30)}`;

async function slimmed(...flags: string[]) {
  const sandbox = createSandbox({
    'CLAUDE.md': '# Project\n',
    'agents/ann/CLAUDE.md': `@guide.md\n\n${instructionsOf('ann')}`,
    'agents/ann/guide.md': GUIDE,
    'agents/bob/CLAUDE.md': instructionsOf('bob'),
  });
  await succeed(sandbox, ['migrate', '--slim', '--yes', ...flags]);
  return sandbox;
}

const ON_DEMAND = ['--to', 'Examples=demand'];
const shown = (sandbox: Sandbox, agent: string, thread: string) =>
  succeed(sandbox, ['report', '--show', thread, '--agent', agent]);
const rulesIn = async (sandbox: Sandbox) =>
  (await json(sandbox, ['lint'])).findings.map(
    ({ rule, file }: { rule: string; file: string }) => `${rule} ${file}`,
  );

const CHANGES: Record<string, (sandbox: Sandbox) => unknown> = {
  'agent rename': (sandbox) => succeed(sandbox, ['agent', 'rename', 'ann', 'cy', '--yes']),
  'agent add --like': (sandbox) => succeed(sandbox, ['agent', 'add', 'cy', '--like', 'ann', '--yes']),
  mv: ({ path }) => renameSync(path('agents/ann'), path('agents/cy')),
  async cp(sandbox) {
    cpSync(sandbox.path('agents/ann'), sandbox.path('agents/cy'), { recursive: true });
    await succeed(sandbox, ['split', '--yes']);
  },
};

describe.concurrent.each([[[]], [ON_DEMAND]])('after slim %j', (flags) => {
  it.each(Object.entries(CHANGES))(
    "%s keeps the agent's text arriving, and its brief is renewed",
    async (_, change) => {
      const sandbox = await slimmed(...flags);
      await change(sandbox);
      sandbox.write({ 'agents/cy/guide.md': GUIDE.replace('main', 'release') });
      expect(await shown(sandbox, 'cy', 'subagent')).toMatch(
        /The ann number 199 [\s\S]*Never push to release\./,
      );
      expect(await rulesIn(sandbox)).toEqual(['brief-stale agents/cy/.claude/agents/general-purpose.md']);

      await succeed(sandbox, ['lint', '--fix', '--yes']);
      expect(await rulesIn(sandbox)).toEqual([]);
      for (const thread of ['main', 'subagent'])
        expect(
          (await shown(sandbox, 'cy', thread)).match(/The ann number 199 |Never push.*/g)?.sort(),
        ).toEqual(['Never push to release.', 'The ann number 199 ']);
      expect((await json(sandbox, ['slim'])).changes).toEqual([]);
    },
  );
});

it('finds nothing to mend once a slimmed agent has retired', async () => {
  const sandbox = await slimmed();
  await succeed(sandbox, ['agent', 'retire', 'ann', '--yes']);
  expect(await rulesIn(sandbox)).toEqual([]);
});

it("reports a missing file at the pointer of its own agent, and not at others' of that name", async () => {
  const sandbox = await slimmed(...ON_DEMAND);
  rmSync(sandbox.path('agents/bob/.claude/docs/examples.md'));
  const dead = (await rulesIn(sandbox)).filter((finding: string) => finding.startsWith('pointer-dead'));
  expect(dead).toEqual(['pointer-dead agents/bob/CLAUDE.md']);
});

it.concurrent.each(['hook', 'style'])(
  'finds no copy stale after a memory is shared, with a persona by %s',
  async (via) => {
    const sandbox = createSandbox({
      'CLAUDE.md': `@SOUL.md\n\n${instructionsOf('shop')}`,
      'SOUL.md': 'You are Nova.\n',
      'agents/ann/CLAUDE.md': '@SOUL.md\n',
      'agents/ann/SOUL.md': 'You are Ann.\n',
      '$MEMORY/MEMORY.md': '- [Resets](a.md)\n',
      '$MEMORY/a.md': 'Staging is reset each night.\n',
    });
    await succeed(sandbox, ['migrate', '--slim', '--via', via, '--unassigned', 'repo', '--yes']);
    await succeed(sandbox, ['memory', 'share', 'a.md', '--team', '--yes']);
    expect(await shown(sandbox, 'ann', 'main')).toContain('[Resets]');
    expect(await rulesIn(sandbox)).toEqual([]);
  },
);
