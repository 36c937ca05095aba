import { execFileSync } from 'node:child_process';
import { chmodSync, renameSync } from 'node:fs';
import { fleetIn } from '@memfleet/model/testing';
import type { Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { localObstacleIn } from './local-state.ts';
import { BULK, messagesOf, RULE, team } from './testing.ts';

const BUILDER = '.claude/agents/builder.md';
const SECRET = 'My desk is by the window.';

function committed(tree: Tree = {}) {
  const repo = team(tree);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd: repo.repo,
      env: { ...repo.variables, PATH: process.env.PATH },
      stdio: 'pipe',
    });
  const commit = () => [git('add', '--all'), git('commit', '--message', 'Work')];
  commit();
  return { ...repo, git, commit };
}
type Repo = ReturnType<typeof committed>;

it.each<[string, (repo: Repo) => unknown]>([
  ['untracked', () => {}],
  ['in a repo of its own', ({ git }) => [git('init', 'mine'), git('-C', 'mine', 'add', '.')]],
])('copies no file that is %s', async (_, prepare) => {
  const repo = committed({ '.claude/CLAUDE.md': '@../mine/notes.md\n' });
  repo.write({ 'mine/notes.md': SECRET });
  prepare(repo);
  await repo.slim();
  expect(repo.read(BUILDER)).not.toContain(SECRET);
  expect(repo.subagent('builder')).toContain(SECRET);
});

it('copies no file that only its owner can read, where nothing is committed yet', async () => {
  const repo = team({ '.claude/rules/mine.md': SECRET });
  chmodSync(repo.repo, 0o755);
  chmodSync(repo.path('.claude/rules/mine.md'), 0o600);
  await repo.slim();
  expect(repo.read(BUILDER)).not.toContain(SECRET);
});

it('copies a new rule once git tracks it', async () => {
  const repo = committed();
  repo.write({ '.claude/rules/new.md': 'Use tabs.\n' });
  expect(messagesOf(await repo.slim())).toContain('git does not track .claude/rules/new.md');
  repo.git('add', '.claude/rules');
  await repo.slim();
  expect(repo.read(BUILDER)).toContain('Use tabs.');
});

it('does not ask to track a rule with paths, which no brief would hold', async () => {
  const repo = committed({ 'src/a.ts': '' });
  repo.write({ '.claude/rules/new.md': '---\npaths: src/**\n---\nUse tabs.\n' });
  expect(messagesOf(await repo.slim())).not.toContain('git does not track');
});

it('goes on copying a file that was renamed, before that is committed', async () => {
  const repo = committed({ '.claude/rules/old.md': 'Use tabs.\n' });
  await repo.slim();
  renameSync(repo.path('.claude/rules/old.md'), repo.path('.claude/rules/new.md'));
  await repo.slim();
  expect(repo.read(BUILDER)).toContain('<file path=".claude/rules/new.md">\n\nUse tabs.');
});

it('keeps no rule that a merge has left in a brief and that the instructions have dropped', async () => {
  const repo = committed();
  await repo.slim();
  repo.commit();
  const list = repo.read('.claude/memfleet/briefs.txt') as string;
  repo.write({ 'CLAUDE.md': BULK.replace(RULE, 'Tests need docker.') });
  await repo.slim();
  repo.commit();
  repo.write({ '.claude/memfleet/briefs.txt': list, 'CLAUDE.md': BULK.replace(RULE, 'Tests need podman.') });
  await repo.slim();
  expect(repo.read(BUILDER)?.match(/Tests need.*/g)).toEqual(['Tests need podman.']);
});

describe("one person's checkout takes no brief from the team", () => {
  async function slimmed(prepare = (_: Repo) => {}) {
    const repo = committed();
    prepare(repo);
    repo.git('add', '--all');
    await repo.slim();
    repo.commit();
    return repo;
  }

  it('where git overlooks a local edit', async () => {
    const repo = await slimmed();
    repo.git('update-index', '--skip-worktree', 'CLAUDE.md');
    expect(() => repo.plan()).toThrow('git is told to overlook changes to it');
  });

  it('where a personal file hides AGENTS.md', async () => {
    const repo = await slimmed(({ path }) => renameSync(path('CLAUDE.md'), path('AGENTS.md')));
    expect(localObstacleIn(fleetIn(repo))).toBeUndefined();
    repo.write({ 'CLAUDE.local.md': SECRET });
    expect(() => repo.plan()).toThrow('a personal CLAUDE.md keeps Claude Code from loading it');
  });

  it('where the main thread runs as that subagent', async () => {
    const repo = await slimmed();
    repo.write({ '.claude/settings.local.json': { agent: 'builder' } });
    expect(repo.plan().changes).toEqual([]);
  });
});
