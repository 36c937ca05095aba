import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { snapshot } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { noteBy, SESSION, smallFleet } from './small-fleet.ts';

async function migratedDaysAgo() {
  const fleet = smallFleet({ '$MEMORY/clash.md': 'Of the root.\n' });
  await fleet.migrate({ assign: { 'clash.md': 'repo' } });
  const own = (name: string) => join(fleet.ownStore, name);
  writeFileSync(own('new.md'), 'A new fact.\n');
  writeFileSync(own('clash.md'), 'Of a.\n');
  appendFileSync(own('mine.md'), 'And more.\n');
  appendFileSync(own('MEMORY.md'), '- [New](new.md)\n- [Clash](clash.md)\n- A new line\n');
  appendFileSync(fleet.path('$MEMORY/MEMORY.md'), '\n- A later line of the root\n');
  return { ...fleet, own };
}

it('keeps what was written since, and offers to merge it back', async () => {
  const fleet = await migratedDaysAgo();
  expect(await succeed(fleet, ['undo', '--yes'])).toMatch(
    /mine\.md was edited since, so it stays.*leaves 4 memories that a has saved.*--merge-back/s,
  );
  expect(fleet.read(fleet.own('MEMORY.md'))).toBe('- [New](new.md)\n- [Clash](clash.md)\n- A new line\n');
  expect(fleet.read(fleet.own('mine.md'))).toContain('And more.');
  expect(fleet.read('$MEMORY/MEMORY.md')).toBe(
    '- [Mine](mine.md) — of a\n- A line of nobody\n- A later line of the root\n',
  );

  await fleet.migrate();
  expect(fleet.read(fleet.own('MEMORY.md'))).toMatch(/\[New\].*\[Mine\]/s);
});

it('merges newer memories back, and overwrites only their own earlier text', async () => {
  const fleet = await migratedDaysAgo();
  const { newer } = await json(fleet, ['undo', '--merge-back', '--yes']);
  expect(newer).toMatchObject([{ agent: 'a', from: fleet.ownStore, to: fleet.path('$MEMORY') }]);
  expect(snapshot(fleet.path('$MEMORY'))).toMatchObject({
    'mine.md': `640 ${noteBy(SESSION, 'The secret of a.\nAnd more.')}`,
    'new.md': '644 A new fact.\n',
    'clash.md': '644 Of the root.\n',
    'clash-2.md': '644 Of a.\n',
  });
  expect(fleet.read('$MEMORY/MEMORY.md').split('\n')).toEqual([
    '- [Mine](mine.md) — of a',
    '- A line of nobody',
    '- A later line of the root',
    '- [New](new.md)',
    '- [Clash](clash-2.md)',
    '- A new line',
    '',
  ]);
});

it('has nothing to merge when nothing was saved', async () => {
  const fleet = smallFleet();
  const original = snapshot(fleet.dir);
  await fleet.migrate();
  expect((await json(fleet, ['undo', '--merge-back', '--yes'])).newer).toEqual([]);
  expect(snapshot(fleet.dir)).toEqual(original);
});

it('names a file that it cannot restore, and works with a broken config', async () => {
  const fleet = smallFleet();
  await fleet.migrate();
  fleet.write({ 'agents/a/real.md': '# Rewritten\n', '.memfleetrc.json': '{' });
  expect(await succeed(fleet, ['undo', '--yes'])).toMatch(
    /agents\/a\/real\.md was edited since, and cannot be restored/,
  );
  expect(fleet.read('agents/a/real.md')).toBe('# Rewritten\n');
});

it('lists the history, and undoes it newest first', async () => {
  const fleet = smallFleet();
  expect(await succeed(fleet, ['undo', '--list'])).toContain('has changed nothing');
  for (const command of ['split', 'pointers', 'undo', 'migrate', 'undo'])
    await succeed(fleet, [command, '--yes']);
  const { history } = await json(fleet, ['undo', '--list']);
  expect(history).toMatchObject([
    { id: 3, command: 'migrate', status: 'undone' },
    { command: 'pointers', status: 'undone' },
    { command: 'split', status: 'applied' },
  ]);

  writeFileSync(history[0].journal, '{');
  expect(await succeed(fleet, ['undo', '--list'])).toMatch(
    /^3\. undone\n.*not a valid journal.*1\. split of .* applied, the next to undo/s,
  );
});
