import { existsSync } from 'node:fs';
import { syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';
import { succeed } from '../support/cli.ts';

it("keeps syncs from burying the user's change, and undoes a sync by its number", async () => {
  const project = syncedProject();
  const [one, two] = [project.machine('one'), project.machine('two')];
  await succeed(two, ['init', '--yes']);
  const arrive = async (file: string) => {
    one.save('ann', { [file]: `${file}\n` });
    await one.sync();
    return succeed(two, ['sync', '--remote', project.remote, '--yes']);
  };
  for (const file of ['a.md', 'b.md']) await arrive(file);
  expect(await arrive('c.md')).toContain('on this machine: memfleet undo 4');

  expect(await succeed(two, ['undo', '--list'])).toMatch(/^2-4\. 3 × sync.*\n\n1\. init .* the next to undo/);
  expect((await succeed(two, ['undo', '--all'])).match(/^\d\. sync of/gm)).toHaveLength(3);
  expect(await succeed(two, ['undo', '--yes'])).toContain('Undo the init');
  expect(existsSync(two.path('.memfleetrc.json'))).toBe(false);

  await succeed(two, ['undo', '3', '--yes']);
  expect(Object.keys(two.filesOf('ann'))).toEqual(['a.md', 'c.md']);
  expect(await two.sync()).toMatchObject({ outgoing: [], incoming: [{ file: 'b.md' }] });
});
