import { snapshot, type Tree } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { json, memfleet, succeed } from '../support/cli.ts';
import { HAS_SAMPLES, sampleFleet } from '../support/samples.ts';

async function expectMigrateAndUndo(name: string, extra: Tree, changes: boolean) {
  const sample = sampleFleet(name, extra);
  const original = snapshot(sample.dir);
  expect(await json(sample, ['migrate', '--yes'])).toMatchObject({ applied: changes });
  expect(await json(sample, ['migrate', '--yes'])).toMatchObject({ applied: false, changes: [] });
  await succeed(sample, ['undo', '--yes']);
  expect(snapshot(sample.dir)).toEqual(original);
}

describe.skipIf(!HAS_SAMPLES)('real fleets', () => {
  it.each([
    ['clark', true],
    ['cortextos', true],
    ['teamfuse', true],
    ['compose-envkit', false],
    ['mc-server-orchestrator', false],
  ])('migrates and undoes %s', (name, changes) => expectMigrateAndUndo(name, {}, changes));

  it.each([
    ['agent-kevin', true],
    ['openclaw-workspace-template', true],
    ['linear-agents', false],
  ])('stops on %s with a config that then works', async (name, changes) => {
    const { code, stderr } = await memfleet(sampleFleet(name), ['migrate', '--yes']);
    expect(code).toBe(2);
    const config = /\{"agents":.*\}/.exec(stderr)?.[0] ?? 'no config was suggested';
    await expectMigrateAndUndo(name, { '.memfleetrc.json': config }, changes);
  });
});
