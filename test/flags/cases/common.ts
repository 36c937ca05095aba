import { cpSync } from 'node:fs';
import { createSandbox, snapshot } from '@memfleet/sandbox';
import { expect } from 'vitest';
import type { FlagCase, Trial } from '../trial.ts';

/** Lint changes files only with `--fix`, which here has a trailing comma to take out. */
async function readyToChange(trial: Trial): Promise<string[]> {
  await trial.prepare();
  if (trial.command !== 'lint') return [];
  trial.write({ '.claude/settings.json': '{ "model": "opus", }\n' });
  return ['--fix'];
}

const namesIn = ({ agents }: { agents: { name: string }[] }) => agents.map(({ name }) => name);

export const COMMON: Record<string, FlagCase> = {
  async '--yes'(trial) {
    const args = await readyToChange(trial);
    const before = snapshot(trial.dir);
    await trial.run(...args);
    expect(snapshot(trial.dir)).toEqual(before);
    await trial.run(...args, '--yes');
    expect(snapshot(trial.dir)).not.toEqual(before);
  },

  async '--dry-run'(trial) {
    const args = await readyToChange(trial);
    const before = snapshot(trial.dir);
    expect((await trial.run(...args, '--dry-run', '-y')).stdout).toContain('Nothing was changed.');
    expect(snapshot(trial.dir)).toEqual(before);
  },

  async '--diff'(trial) {
    expect((await trial.run(...(await readyToChange(trial)), '--diff')).stdout).toMatch(/^\+\+\+ .*\n@@ /m);
  },

  async '--format'(trial) {
    expect(await trial.json()).toMatchObject({ command: trial.command, applied: false });
  },

  async '--demo'(trial) {
    trial.startFrom(createSandbox());
    const before = snapshot(trial.dir);
    const { stdout, stderr } = await trial.run('--demo');
    expect(stderr).toContain('A sample fleet with a home of its own');
    expect(stdout + stderr).toMatch(
      trial.command === 'init' ? /\.memfleetrc\.json/ : /atlas|4 agents|parcels/,
    );
    expect(snapshot(trial.dir)).toEqual(before);
  },

  async '--agent'(trial) {
    const { changes } = await trial.apply('--agent', 'bob');
    const paths = changes.map(({ path }: { path: string }) => path).join('\n');
    expect(paths).toContain('/agents/bob/');
    expect(paths).not.toContain('/agents/ann/');
  },

  // The config and the workflow are the whole fleet's, so without --plugin the name is only checked.
  async 'init --agent'(trial) {
    expect(await trial.run('--agent', 'nobody')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('nobody'),
    });
  },

  async 'undo --agent'(trial) {
    expect(await trial.run('--agent', 'bob', '--yes')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--agent cannot narrow it'),
    });
  },

  async '--no-wizard'(trial) {
    // Its effect shows only on a terminal, where wizard.test.ts tries it.
    expect(await trial.run('--no-wizard')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Plan\n/),
    });
  },

  async '--add-agent'(trial) {
    trial.write({ 'crew/cat/notes.txt': '' });
    await trial.apply('--add-agent', 'crew/cat');
    expect(namesIn(JSON.parse((await trial.other('report', '--format', 'json')).stdout))).toContain('cat');
  },

  async '--rename'(trial) {
    await trial.apply('--rename', 'bob=rob');
    expect(await trial.context('rob')).toContain('You are Bob.');
  },

  async '--layout'(trial) {
    trial.write({ 'agents/bob/settings.json': {} });
    expect((await trial.run()).code).toBe(2);
    await trial.apply('--layout', 'config-dir');
    expect(JSON.parse(trial.read('.memfleetrc.json')).agents).toContainEqual({ configDir: 'agents/bob' });
  },

  async '--plugin'(trial) {
    await trial.apply('--plugin');
    expect(JSON.parse(trial.read('agents/ann/.claude/settings.local.json')).enabledPlugins).toEqual({
      'memfleet@memfleet': true,
    });
  },

  async '--workflow'(trial) {
    const { notes } = await trial.apply('--workflow');
    const workflow = trial.read('.github/workflows/memfleet.yml');
    expect(workflow).toContain('memfleet lint');
    // Anyone could publish a package of this name.
    expect(workflow).toMatch(/npm install --global "\$GITHUB_WORKSPACE\/vendor\/memfleet-[\d.]+\.tgz"\n/);
    expect(notes).toContainEqual({
      level: 'warning',
      message: expect.stringContaining('not on the public npm'),
    });
  },

  async '--package'(trial) {
    expect((await trial.run('--package', 'vendor/m.tgz')).stdout).toContain(
      'vendor/m.tgz is not in the repo yet',
    );
    const { notes } = await trial.apply('--package', 'github:acme/memfleet#v1');
    expect(trial.read('.github/workflows/memfleet.yml')).toContain('"github:acme/memfleet#v1"');
    expect(notes).not.toContainEqual(expect.objectContaining({ level: 'warning' }));
  },

  async 'undo --all'(trial) {
    expect((await trial.json('--all')).history).toMatchObject([{ command: 'split', isAutomatic: false }]);
  },

  async 'undo --force'(trial) {
    await trial.prepare();
    cpSync(trial.path('.'), trial.path('../copy'), { recursive: true });
    expect(await trial.run('--yes')).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
    expect(await trial.run('--force', '--yes')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Undone.'),
    });
  },

  async '--list'(trial) {
    expect((await trial.json('--list')).history).toMatchObject([{ command: 'split' }]);
  },
};
