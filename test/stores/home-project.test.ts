// A repo of dotfiles has the home directory as its root, so every store is inside it, and git commits none of them.
import { execFileSync } from 'node:child_process';
import { subagent } from '@memfleet/memory/testing';
import { projectKey } from '@memfleet/model/claude-code';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { succeed, variablesOf } from '../support/cli.ts';

function dotfiles() {
  const sandbox = createSandbox({}, { git: false });
  const store = `~/.claude/projects/${projectKey(sandbox.home)}/memory`;
  const definitions = Object.entries(subagent('usr', 'user')).map(([path, text]) => [`~/${path}`, text]);
  sandbox.write({
    ...Object.fromEntries(definitions),
    '~/CLAUDE.md': '# Dotfiles\n',
    [`${store}/MEMORY.md`]: '- [Shell](shell.md) — fish\n',
    [`${store}/shell.md`]: 'The shell is fish.\n',
    '~/.claude/agent-memory/usr/MEMORY.md': '- [Pay](pay.md)\n',
    '~/.claude/agent-memory/usr/pay.md': 'Salaries.\n',
  });
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: sandbox.home, env: variablesOf(sandbox), encoding: 'utf8' });
  git('init', '--quiet');
  const run = (...args: string[]) => succeed(sandbox, [...args, '--yes'], { cwd: sandbox.home });
  return { sandbox, git, run };
}

it.concurrent('takes a user store for that of all projects, and not for a committed one', async () => {
  const output = await dotfiles().run('memory', 'move', 'shell.md', '--to', 'usr');
  expect(output.replace(/\s+/g, ' ').match(/is in the repo|other projects get/g)).toEqual([
    'other projects get',
  ]);
});

it.concurrent("syncs the root's store, and no user store", async () => {
  const { sandbox, git, run } = dotfiles();
  const remote = `${sandbox.dir}/remote.git`;
  git('init', '--quiet', '--bare', remote);
  await run('sync', '--remote', remote, '--fleet', 'dotfiles');
  const pushed = git('--git-dir', remote, 'log', '--all', '--name-only', '--format=');
  expect(pushed.match(/shell\.md|pay\.md/g)).toEqual(['shell.md']);
});
