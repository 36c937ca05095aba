import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { recorderVariables, startRecorder, type ToolCall } from '@memfleet/probe';
import { Tmux } from '@memfleet/sandbox';
import { readStatus, syncDirOf } from '@memfleet/sync';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { describe, expect, it, vi } from 'vitest';
import { succeed, variablesOf } from '../support/cli.ts';
import { CLIENT, findProgram } from '../support/programs.ts';

const program = findProgram('tmux');

/** One prompt in the client's own interface, typed as soon as it shows. Gives the last request of the main thread. */
async function converse(machine: Machine, calls: ToolCall[] = []) {
  const remaining = [...calls];
  const recorder = await startRecorder(({ tools }) =>
    tools.length > 0 ? (remaining.shift() ?? 'text') : 'text',
  );
  const variables = { ...variablesOf(machine), ...recorderVariables(recorder.url) };
  machine.write({
    '~/.claude.json': {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [recorderVariables('').ANTHROPIC_API_KEY?.slice(-20)] },
      projects: { [machine.repo]: { hasTrustDialogAccepted: true } },
    },
  });
  const tmux = new Tmux({ program: program as string, cwd: machine.path('agents/ann'), variables });
  try {
    tmux.send(`'${CLIENT}' --permission-mode default 'Go on.'; echo closed=$?`, 'Enter');
    await tmux.waitFor('Done.');
    tmux.send('/exit');
    await tmux.waitFor('/exit');
    tmux.send('Enter');
    await tmux.waitFor('closed=0');
    return recorder.requests.findLast(({ tools }) => tools.length > 0);
  } finally {
    tmux.close();
    recorder.close();
  }
}

describe.skipIf(!program)('the interactive client', () => {
  it('loads in the same session what arrives while its start waits', async () => {
    const project = syncedProject();
    const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
    await succeed(one, ['sync', '--remote', project.remote, '--auto', '--yes']);
    // A longer wait, so that the result does not depend on how busy this machine is.
    for (const file of ['.', 'agents/ann'].map((dir) => one.path(`${dir}/.claude/settings.local.json`)))
      writeFileSync(file, readFileSync(file, 'utf8').replace('"2000"', '"20000"'));
    two.save('ann', { 'MEMORY.md': '- The key is under the mat.\n' });
    await two.sync();
    expect((await converse(one))?.texts.join()).toContain('under the mat');
    const ended = Date.now();
    await vi.waitFor(
      () => expect(readStatus(syncDirOf(one.fleet())).syncedAt).toBeGreaterThan(ended - 1_000),
      { timeout: 30_000 },
    );
  });

  it('corrects a shared memory with nobody to answer a prompt', async () => {
    const one = syncedProject().machine('one');
    one.save('bob', { 'MEMORY.md': '- [Deploys](deploys.md)\n', 'deploys.md': 'On Mondays.\n' });
    await succeed(one, ['memory', 'share', 'deploys.md', '--yes']);
    const file_path = join(one.dirOf('shared'), 'deploys.md');
    await converse(one, [
      { name: 'Read', input: { file_path } },
      { name: 'Edit', input: { file_path, old_string: 'Mondays', new_string: 'Tuesdays' } },
    ]);
    expect(one.filesOf('shared')['deploys.md']).toBe('On Tuesdays.\n');
  });
});
