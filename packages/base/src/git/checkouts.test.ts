import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { diskView } from '../files/index.ts';
import { checkoutsOf } from './checkouts.ts';
import { firstCommitOf } from './lineage.ts';
import { removalsIn } from './status.ts';

function repoWithTwoCommits() {
  const { repo, home, variables: own } = createSandbox({ 'a.md': 'A.' });
  const variables = { ...own, PATH: process.env.PATH };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: repo,
      env: variables,
      stdio: 'pipe',
    });
  git('init');
  for (const message of ['One', 'Two']) git('commit', '--allow-empty', '--message', message);
  return { repo, home, git, host: () => ({ files: diskView(), environment: { variables, home } }) };
}

it('knows no first commit in a shallow clone whose git directory is elsewhere', () => {
  const { repo, home, git, host } = repoWithTwoCommits();
  const clone = join(home, 'clone');
  git('clone', '--depth=1', `--separate-git-dir=${join(home, 'apart')}`, `file://${repo}`, clone);
  expect([repo, clone].map((dir) => firstCommitOf(host(), dir))).toEqual([expect.any(String), undefined]);
});

it('finds the other worktrees of a bare repository', () => {
  const { repo, home, git } = repoWithTwoCommits();
  const [bare, one, two] = [join(home, 'bare.git'), join(home, 'one'), join(home, 'two')];
  git('clone', '--bare', repo, bare);
  for (const dir of [one, two]) git('-C', bare, 'worktree', 'add', dir);
  expect(checkoutsOf(diskView(), one)).toEqual([one, bare, two]);
});

it('reads the escapes in a name that git quotes', () => {
  expect(removalsIn(String.raw` D "a\tb \"100%\" \303\251"`)).toEqual([{ path: 'a\tb "100%" é' }]);
});
