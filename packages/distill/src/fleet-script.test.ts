import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { snapshot, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { pointer, remarks, setUp } from './testing.ts';

const SCRIPT = '.claude/memfleet/fleet.cjs';
const own = (name: string) => `agents/${name}/.claude/memfleet/hook.cjs`;
const agent = (name: string, more = 0) => ({
  [`agents/${name}/CLAUDE.md`]: pointer('SOUL.md'),
  [`agents/${name}/SOUL.md`]: [`You are ${name}.`, ...remarks(more)].join('\n'),
});

async function distilled(tree: Tree = {}, agents?: string[]) {
  const fleet = setUp({ 'CLAUDE.md': 'Use tabs.\n', ...agent('a'), ...agent('b'), ...tree });
  await fleet.distill({}, agents);
  expect((await fleet.distill({}, agents)).changes).toEqual([]);
  return {
    ...fleet,
    scripts: () =>
      Object.keys(snapshot(fleet.repo))
        .filter((name) => name.endsWith('.cjs'))
        .sort(),
    jobs: () => /Jobs: (.*)/.exec(readFileSync(fleet.path(SCRIPT), 'utf8'))?.[1],
  };
}

it('is one script, with code that comes and goes with the need for it', async () => {
  const fleet = await distilled();
  expect([fleet.scripts(), fleet.jobs()]).toEqual([[SCRIPT], 'print']);
  fleet.write(agent('b', 500));
  await fleet.distill({}, ['b']);
  await fleet.distill({}, ['a']);
  expect([fleet.scripts(), fleet.jobs()]).toEqual([[SCRIPT], 'print, core']);
  fleet.write(agent('b'));
  await fleet.distill();
  expect(fleet.jobs()).toBe('print');
  fleet.write({ 'agents/a/CLAUDE.md': 'A.', 'agents/b/CLAUDE.md': 'B.' });
  await fleet.distill();
  expect(fleet.scripts()).toEqual([]);
});

it('stays for a copy of an agent that the fleet does not count', async () => {
  const fleet = await distilled();
  cpSync(fleet.path('agents/a'), fleet.path('.attic/a'), { recursive: true });
  for (const name of ['a', 'b']) rmSync(fleet.path(`agents/${name}/.claude`), { recursive: true });
  fleet.write({ 'agents/a/CLAUDE.md': 'A.', 'agents/b/CLAUDE.md': 'B.' });
  await fleet.distill();
  expect(fleet.scripts()).toEqual([SCRIPT]);
});

it.each([
  ['git ignores the script', { '.gitignore': '/.claude/\n' }, [own('a'), own('b')]],
  ['git ignores an agent', { ...agent('c'), '.gitignore': 'agents/c/.claude\n' }, [SCRIPT, own('c')]],
  ['an agent is a repo of its own', { ...agent('c'), 'agents/c/.git/HEAD': '' }, [SCRIPT, own('c')]],
  ['one agent has a hook', { 'agents/b/CLAUDE.md': 'B.' }, [own('a')]],
])('gives way to copies where %s', async (_, tree, scripts) => {
  expect((await distilled(tree)).scripts()).toEqual(scripts);
});

it('gives an agent a copy once it can no longer reach the script', async () => {
  const fleet = await distilled();
  mkdirSync(fleet.path('agents/a/.git'));
  expect(fleet.printed(1)).toEqual(['']);
  await fleet.distill();
  expect(fleet.scripts()).toEqual([SCRIPT, own('a')]);
  expect(fleet.printed(1)).toEqual([expect.stringContaining('You are a.')]);
});

it('is found from another depth', async () => {
  const fleet = await distilled();
  mkdirSync(fleet.path('teams/x'), { recursive: true });
  renameSync(fleet.path('agents'), fleet.path('teams/x/agents'));
  expect(fleet.printed(1)).toEqual([expect.stringContaining('You are a.')]);
  expect((await fleet.distill()).changes).toEqual([]);
});

it('stays in use once it was edited by hand, and is written again once it is deleted', async () => {
  const fleet = await distilled();
  const before = snapshot(fleet.repo);
  appendFileSync(fleet.path(SCRIPT), '// Mine.\n');
  const { changes, notes } = await fleet.distill();
  expect(changes).toEqual([]);
  expect(notes[0]?.message).toContain('fleet.cjs was edited by hand');
  rmSync(fleet.path(SCRIPT));
  await fleet.distill();
  expect(snapshot(fleet.repo)).toEqual(before);
});
