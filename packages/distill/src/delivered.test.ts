import { fleetIn } from '@memfleet/model/testing';
import { expect, it } from 'vitest';
import { assertAllDelivered } from './index.ts';
import { pointer, setUp } from './testing.ts';

async function migrate(soul: string, user = 'Likes tea.\n', wanted = ['SOUL.md', 'USER.md']) {
  const sandbox = setUp({ 'CLAUDE.md': '_@SOUL.md_\n\n@USER.md\n', 'SOUL.md': soul, 'USER.md': user });
  const before = fleetIn(sandbox);
  // A fleet reads a file once, so this fixes the text from before.
  assertAllDelivered(before, before, []);
  sandbox.write({ 'CLAUDE.md': wanted.map((name) => pointer(name)).join('\n') });
  const { delivered } = await sandbox.distill({ budget: 1_000 });
  assertAllDelivered(before, fleetIn(sandbox), delivered);
  return delivered.map(({ as }) => as);
}

it('accepts a core in place of its sources, and files that are printed together', async () => {
  expect(await migrate('A mild remark.\n\n'.repeat(200))).toEqual(['core']);
  expect(await migrate('A comment starts with `<!--`.\nBe kind.\n', 'Tea --> cake.\n')).toEqual(['live']);
});

it('refuses a line that reaches the main thread in no way', async () => {
  await expect(migrate('Be kind.\n', 'Likes tea.\n', ['SOUL.md'])).rejects.toThrow('would lose "Likes tea."');
});
