import { type Sandbox, snapshot, type Tree } from '@memfleet/sandbox';
import { beforeAll, describe, expect, it } from 'vitest';
import { run, variablesOf } from '../support/cli.ts';
import { HAS_SAMPLES, sampleFleet, sampleNames } from '../support/samples.ts';
import { packedBin } from './packed.ts';

/** A plain migration leaves many samples as they are. With a memory and these flags, each has something to undo. */
const MOST_CHANGE = ['--all', '--inline', '--main-only'];
const A_MEMORY: Tree = {
  '$MEMORY/MEMORY.md': '- [Deploys](deploys.md) — never on Fridays\n',
  '$MEMORY/deploys.md': 'Never deploy on Fridays.\n',
};

describe.skipIf(!HAS_SAMPLES)('the packed build on real fleets', () => {
  let bin: string;
  beforeAll(async () => {
    bin = await packedBin();
  }, 600_000);

  const memfleet = (sample: Sandbox, ...args: string[]) =>
    run(bin, [...args, '--format', 'json'], { cwd: sample.repo, variables: variablesOf(sample) });

  /** Gives whether the migration changed anything. */
  async function migrateAndUndo(sample: Sandbox, flags: string[]): Promise<boolean> {
    const original = snapshot(sample.dir);
    const migrated = await memfleet(sample, 'migrate', '--yes', ...flags);
    // Where memfleet cannot tell who the agents are, it offers a config.
    const config = /\{"agents":.*\}/.exec(migrated.stderr)?.[0];
    if (config && !original[`${sample.repo.split('/').at(-1)}/.memfleetrc.json`]) {
      sample.write({ '.memfleetrc.json': config });
      return migrateAndUndo(sample, flags);
    }
    expect(migrated).toMatchObject({ code: 0, stderr: '' });
    const { applied } = JSON.parse(migrated.stdout);
    if (applied) expect(snapshot(sample.dir)).not.toEqual(original);

    const undone = await memfleet(sample, 'undo', '--yes');
    expect(undone).toMatchObject({ code: 0, stderr: '' });
    expect(JSON.parse(undone.stdout).applied).toBe(applied);
    expect(snapshot(sample.dir)).toEqual(original);
    return applied;
  }

  it('has both archives of them', () =>
    expect(sampleNames()).toEqual(expect.arrayContaining(['clark', 'relay'])));

  it.each(sampleNames())('migrates %s, and restores every byte', async (name) => {
    const sample = sampleFleet(name);
    await migrateAndUndo(sample, []);
    sample.write(A_MEMORY);
    expect(await migrateAndUndo(sample, MOST_CHANGE)).toBe(true);
  });
});
