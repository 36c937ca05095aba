import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { numbered } from '@memfleet/upkeep/testing';
import { describe, expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';

const section = (heading: string, word: string) =>
  `## ${heading}\n\n${numbered(300, (number) => `- The ${word} number ${number} is of mild interest to anyone.`)}`;
const GUIDE = `# Guide\n\n## Rules\n\nNever push to main.\n\n${section('Examples', 'example')}`;
const instructionsOf = (name: string) => `# ${name}\n\nUse tabs.\n\n${section('Delegation', name)}`;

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

const shown = (sandbox: Sandbox, agent: string, thread = 'main') =>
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

describe.concurrent.each([[[]], [['--on-demand']], [['--via', 'style']]])('after slim %j', (flags) => {
  it.each(Object.entries(CHANGES))(
    "%s keeps the agent's text arriving once, and its copies fresh",
    async (_, change) => {
      const sandbox = await slimmed(...flags);
      await change(sandbox);
      // The copy's first line still names the old path of its source.
      expect(await rulesIn(sandbox)).toEqual(['copy-stale agents/cy/.claude/rules/guide.md']);
      await succeed(sandbox, ['lint', '--fix', '--yes']);
      expect(await rulesIn(sandbox)).toEqual([]);

      sandbox.write({ 'agents/cy/guide.md': GUIDE.replace('main', 'release') });
      expect(await rulesIn(sandbox)).toEqual(['copy-stale agents/cy/.claude/rules/guide.md']);
      await succeed(sandbox, ['lint', '--fix', '--yes']);
      const { changes } = await json(sandbox, ['slim', '--yes']);
      expect(changes.map(({ path }: { path: string }) => path)).toEqual([
        sandbox.path('.claude/memfleet/slim.json'),
      ]);

      expect((await shown(sandbox, 'cy')).match(/The ann number 299 /g)).toHaveLength(1);
      expect(await shown(sandbox, 'cy', 'subagent')).toContain('Never push to release.');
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
  const sandbox = await slimmed();
  rmSync(sandbox.path('agents/bob/CLAUDE.main.md'));
  const dead = (await rulesIn(sandbox)).filter((finding: string) => finding.startsWith('pointer-dead'));
  expect(dead).toEqual(['pointer-dead agents/bob/CLAUDE.md']);
});

it('goes on delivering main-only text once its CLAUDE.md has moved', async () => {
  const sandbox = await slimmed();
  mkdirSync(sandbox.path('agents/bob/.claude'), { recursive: true });
  renameSync(sandbox.path('agents/bob/CLAUDE.md'), sandbox.path('agents/bob/.claude/CLAUDE.md'));
  await succeed(sandbox, ['lint', '--fix', '--yes']);
  await succeed(sandbox, ['slim', '--yes']);
  expect(await shown(sandbox, 'bob')).toContain('The bob number 299 ');
});
