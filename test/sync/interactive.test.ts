import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolCall } from '@memfleet/report/probe';
import { readStatus, syncDirOf } from '@memfleet/sync';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { describe, expect, it, vi } from 'vitest';
import { succeed } from '../support/cli.ts';
import { calling, converse, TMUX } from '../support/interactive.ts';

const asAnn = (machine: Machine, calls: ToolCall[] = []) =>
  converse(machine, { dir: 'agents/ann', replyTo: calling(...calls) });

describe.skipIf(!TMUX)('the interactive client', () => {
  it('loads in the same session what arrives while its start waits', async () => {
    const project = syncedProject();
    const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
    await succeed(one, ['sync', '--remote', project.remote, '--auto', '--yes']);
    // A longer wait, so that the result does not depend on how busy this machine is.
    for (const file of ['.', 'agents/ann'].map((dir) => one.path(`${dir}/.claude/settings.local.json`)))
      writeFileSync(file, readFileSync(file, 'utf8').replace('"2000"', '"20000"'));
    two.save('ann', { 'MEMORY.md': '- The key is under the mat.\n' });
    await two.sync();
    expect((await asAnn(one))?.texts.join()).toContain('under the mat');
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
    await asAnn(one, [
      { name: 'Read', input: { file_path } },
      { name: 'Edit', input: { file_path, old_string: 'Mondays', new_string: 'Tuesdays' } },
    ]);
    expect(one.filesOf('shared')['deploys.md']).toBe('On Tuesdays.\n');
  });
});
