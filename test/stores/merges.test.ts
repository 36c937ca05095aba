// Settings that git has merged, and that neither side wrote.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { git } from '../conformance/case.ts';
import { aMomentLater, Repo } from './fleet.ts';

const SETTINGS = 'agents/ann/.claude/settings.json';

function commit({ sandbox }: Repo): void {
  git(sandbox, 'add', '--all');
  git(sandbox, 'commit', '--allow-empty', '-m', 'Work');
}

async function committedSplit(...flags: string[]): Promise<Repo> {
  const repo = Repo.with();
  await repo.run('split', '--yes', ...flags);
  commit(repo);
  return repo;
}

async function withMainOnlyOnSide(): Promise<Repo> {
  const repo = await committedSplit();
  git(repo.sandbox, 'switch', '-c', 'side');
  await repo.run('split', '--yes', '--main-only');
  commit(repo);
  git(repo.sandbox, 'switch', '-');
  return repo;
}

function removeHooks(repo: Repo): void {
  const { hooks: _, ...rest } = JSON.parse(readFileSync(repo.path(SETTINGS), 'utf8'));
  writeFileSync(repo.path(SETTINGS), JSON.stringify(rest));
}

describe('auto-memory that is off, with no hook for the index', () => {
  it('is mended by split if a merge has dropped the hook', async () => {
    const repo = await withMainOnlyOnSide();
    git(repo.sandbox, 'merge', '--no-ff', '--no-commit', 'side');
    removeHooks(repo);
    commit(repo);

    expect(await repo.findings()).toContain('warning memory-off');
    await repo.followAdvice('memory-off');
    expect(await repo.findings()).toEqual([]);
  });

  it.each(['~/.claude/settings.json', SETTINGS])(
    'stays so if a merge has dropped all of --main-only, and the user has since switched it off in %s',
    async (file) => {
      const repo = await withMainOnlyOnSide();
      git(repo.sandbox, 'merge', '--strategy=ours', '--no-edit', 'side');
      const settings = file === SETTINGS ? JSON.parse(readFileSync(repo.path(file), 'utf8')) : {};
      repo.sandbox.write({ [file]: JSON.stringify({ ...settings, autoMemoryEnabled: false }, null, 2) });
      expect(await repo.run('split')).toContain('Nothing to change');
      commit(repo);
      expect(await repo.run('split')).toContain('Nothing to change');
    },
  );

  it.each([false, true])(
    'stays so if the user has removed the hook, in a commit: %s',
    async (isCommitted) => {
      const repo = await committedSplit('--main-only');
      removeHooks(repo);
      if (isCommitted) commit(repo);
      expect(await repo.findings()).toContain('info memory-off');
      expect(await repo.run('split')).toContain('Nothing to change');
    },
  );
});

describe('a merge that leaves a renamed agent under both names', () => {
  async function twins(): Promise<Repo> {
    const repo = await committedSplit();
    git(repo.sandbox, 'switch', '-c', 'side');
    git(repo.sandbox, 'mv', 'agents/ann', 'agents/anna');
    commit(repo);
    git(repo.sandbox, 'switch', '-');
    git(repo.sandbox, 'merge', '--no-ff', '--no-commit', 'side');
    git(repo.sandbox, 'checkout', 'HEAD', '--', 'agents/ann');
    commit(repo);
    await expect(repo.run('split', '--yes')).rejects.toThrow('ann and anna name this store');
    return repo;
  }

  it('keeps the memories for the directory that the user leaves', async () => {
    const repo = await twins();
    rmSync(repo.path('agents/ann'), { recursive: true });
    await repo.run('split', '--yes');
    expect(repo.lines('anna')).toEqual(['of ann']);
  });

  it('parts the two if the user says that they are two', async () => {
    const repo = await twins();
    await repo.run('split', '--yes', '--new-store', 'anna');
    expect([repo.lines('ann'), repo.lines('anna')]).toEqual([['of ann'], []]);
  });
});

it.each(['anna', 'cat'])(
  'gives the memories of an undone split to %s, where another directory has come to name its store',
  async (keeper) => {
    const repo = await committedSplit();
    const settings = readFileSync(repo.path(SETTINGS), 'utf8');
    renameSync(repo.path('agents/ann'), repo.path('agents/anna'));
    await repo.run('undo', '--yes');
    await aMomentLater();
    repo.sandbox.write({
      'agents/cat/CLAUDE.md': 'Ann\n',
      'agents/cat/.claude/settings.json': settings,
      'agents/anna/.claude/settings.json': settings.replace(/ann-\w{8}/, 'anna-0123abcd'),
    });
    await expect(repo.run('split', '--yes')).rejects.toThrow(
      /--keep-store anna\. If not, add --keep-store cat/,
    );
    await repo.run('split', '--yes', '--keep-store', keeper);
    expect(['anna', 'cat'].filter((name) => repo.lines(name).includes('of ann'))).toEqual([keeper]);
    expect(await repo.run('split')).toContain('Nothing to change');
  },
);
