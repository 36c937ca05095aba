import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { createSandbox, Symlink, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { diskView } from '../files/index.ts';
import { GIT_UNAVAILABLE, ignoredAmong, leftOutOfClones, privateAmong } from './ignored.ts';

function repoWith(tree: Tree, more: Record<string, string> = {}) {
  const sandbox = createSandbox({ 'SOUL.md': 'x', 'other.md': 'x', ...tree });
  const variables = { ...sandbox.variables, PATH: process.env.PATH, ...more };
  const repo = { files: diskView(), root: sandbox.repo, environment: { variables, home: sandbox.home } };
  return {
    ...sandbox,
    ...repo,
    git: (...args: string[]) => execFileSync('git', args, { cwd: sandbox.repo, env: variables }),
    reasons: () => [...privateAmong(repo, ['SOUL.md', 'other.md'].map(sandbox.path)).values()],
  };
}

it.each<[string, Tree, string?]>([
  ['.gitignore', { '.gitignore': 'SOUL.md' }, 'git ignores it'],
  ['info/exclude', { '.git/info/exclude': 'SOUL.md' }, 'git ignores it'],
  ['the default global file', { '~/.config/git/ignore': 'SOUL.md' }, 'git ignores it'],
  [
    'core.excludesFile',
    { '~/.gitconfig': '[core]\nexcludesFile = ~/mine', '~/mine': 'SOUL.md' },
    'git ignores it',
  ],
  [
    'git-crypt',
    { '.gitattributes': 'SOUL.md filter=git-crypt' },
    'git passes it through the filter git-crypt',
  ],
  [
    'global attributes',
    { '~/.config/git/attributes': 'S* filter=age' },
    'git passes it through the filter age',
  ],
  ['Git LFS', { '.gitattributes': '*.md filter=lfs' }],
  ['a rule that is taken back', { '~/.config/git/ignore': 'SOUL.md', '.gitignore': '!SOUL.md' }],
])('tells a private file by %s', (_, tree, reason) => {
  expect(repoWith(tree).reasons()).toEqual(reason ? [reason] : []);
});

it.each(['--skip-worktree', '--assume-unchanged'])('takes a file with %s for private', (flag) => {
  const repo = repoWith({});
  repo.git('add', '.');
  repo.git('update-index', flag, 'SOUL.md');
  expect(repo.reasons()).toEqual(['git is told to overlook changes to it']);
});

it('takes every file for private, and reads the ignore files itself, where there is no git', () => {
  const repo = repoWith({ '.gitignore': 'gone.md' }, { PATH: '' });
  expect(repo.reasons()).toEqual([GIT_UNAVAILABLE, GIT_UNAVAILABLE]);
  expect([...ignoredAmong(repo, ['gone.md', 'SOUL.md'].map(repo.path))]).toEqual([repo.path('gone.md')]);
});

it('answers for odd names, and for paths that lead through a link', () => {
  const names = [':(top)a', 'new\nline', 'é 漢', '-x', 'link/below.md'];
  const repo = repoWith({ '~/.config/git/ignore': '*\n!SOUL.md', link: new Symlink('../home') });
  expect([...ignoredAmong(repo, [...names, 'SOUL.md'].map(repo.path))]).toEqual(names.map(repo.path));
});

it('knows that a file which was added by force reaches clones', () => {
  const repo = repoWith({ '.gitignore': '*.md' });
  repo.git('add', '--force', 'other.md');
  expect([...leftOutOfClones(repo, ['SOUL.md', 'other.md'].map(repo.path))]).toEqual([repo.path('SOUL.md')]);
});

it("runs no program of the repo's, be it a git, a filter or a monitor", () => {
  const programs = ['git', 'git.exe', 'node_modules/.bin/git', 'mark'];
  const repo = repoWith({ '.gitattributes': 'SOUL.md filter=own' });
  const script = `#!/bin/sh\n: > '${repo.path('ran')}'\n`;
  repo.write(Object.fromEntries(programs.map((name) => [name, script])));
  for (const name of programs) chmodSync(repo.path(name), 0o755);
  repo.git('add', '.');
  for (const key of ['core.fsmonitor', 'filter.own.clean']) repo.git('config', key, repo.path('mark'));
  const dirs = ['', '.', repo.root, repo.path('node_modules/.bin'), process.env.PATH];
  repo.environment.variables.PATH = dirs.join(delimiter);

  expect(repo.reasons()).toEqual(['git passes it through the filter own']);
  expect(existsSync(repo.path('ran'))).toBe(false);
});
