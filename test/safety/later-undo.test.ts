import { appendFileSync, existsSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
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
  expect(fleet.read(fleet.own('MEMORY.md'))).toBe(
    '- [Mine](mine.md) — of a\n- [New](new.md)\n- [Clash](clash.md)\n- A new line\n',
  );
  expect(fleet.read(fleet.own('mine.md'))).toContain('And more.');
  expect(fleet.read('$MEMORY/MEMORY.md')).toBe(
    '- [Mine](mine.md) — of a\n- A line of nobody\n- A later line of the root\n',
  );

  await fleet.migrate();
  expect(fleet.read(fleet.own('MEMORY.md')).match(/\]\(mine.*/g)).toEqual(['](mine.md) — of a']);
  expect(fleet.read(fleet.own('mine.md'))).toContain('And more.');
  expect(existsSync(fleet.own('mine-2.md')) || existsSync(fleet.path('$MEMORY/mine.md'))).toBe(false);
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

it.each([
  [
    'reworded',
    (text: string) => text.replace(/read it when.*\)/, 'read it when you write (to customers))'),
    '@SOUL.md',
  ],
  [
    'rewrapped',
    (text: string) => text.replace('read it when', 'read it\r\nwhen').replace('` (', '`\r\n('),
    '@SOUL.md',
  ],
  ['written around', (text: string) => text.replace(/`SOUL.*\)/, 'See $& first.'), 'See @SOUL.md first.'],
])('makes a pointer that was %s an import again', async (_, edit, line) => {
  const fleet = smallFleet();
  await fleet.migrate();
  fleet.write({ 'agents/a/real.md': edit(fleet.read('agents/a/real.md')) });
  await fleet.undo();
  expect(fleet.read('agents/a/real.md')).toBe(`\uFEFF# A\r\n\r\n${line}\r\n`);
});

it('takes a change of line endings for no edit', async () => {
  const fleet = smallFleet({ 'agents/a/real.md': '# A\n\n@SOUL.md\n' });
  await fleet.migrate();
  for (const name of [
    'real.md',
    '.claude/settings.json',
    '.claude/memfleet/hook.cjs',
    '.claude/memfleet/context.json',
  ])
    fleet.write({ [`agents/a/${name}`]: fleet.read(`agents/a/${name}`).replaceAll('\n', '\r\n') });
  await fleet.undo();
  expect(fleet.read('agents/a/real.md')).toBe('# A\r\n\r\n@SOUL.md\r\n');
  expect(existsSync(fleet.path('agents/a/.claude'))).toBe(false);
});

it("takes out its own hook, whatever was added to it, and keeps the user's beside it", async () => {
  const fleet = smallFleet();
  await fleet.migrate();
  const settings = JSON.parse(fleet.read('agents/a/.claude/settings.json'));
  const [{ matcher, hooks }] = settings.hooks.SessionStart;
  const own = { type: 'command', command: 'date' };
  hooks[0].timeout = 30;
  hooks.push(own);
  fleet.write({ 'agents/a/.claude/settings.json': settings });
  await fleet.undo();
  expect(JSON.parse(fleet.read('agents/a/.claude/settings.json'))).toEqual({
    hooks: { SessionStart: [{ matcher, hooks: [own] }] },
  });
});

it('follows a config dir that has moved behind a link', async () => {
  const fleet = smallFleet();
  const original = snapshot(fleet.path('~/.claude'));
  await fleet.migrate();
  renameSync(fleet.path('~/.claude'), fleet.path('~/dotfiles'));
  symlinkSync('dotfiles', fleet.path('~/.claude'));
  expect(await succeed(fleet, ['undo', '--yes'])).not.toContain('since');
  expect(snapshot(fleet.path('~/dotfiles'))).toEqual(original);
});

it('brings a memory back under another name if its own was taken', async () => {
  const fleet = smallFleet();
  await fleet.migrate();
  fleet.write({ '$MEMORY/mine.md': 'Of the root.\n' });
  expect(await succeed(fleet, ['undo', '--yes'])).toMatch(/comes back as .*mine-2\.md/);
  expect(fleet.read('$MEMORY/mine.md')).toBe('Of the root.\n');
  expect(fleet.read('$MEMORY/mine-2.md')).toContain('The secret of a.');
  expect(fleet.read('$MEMORY/MEMORY.md')).toContain('- [Mine](mine-2.md) — of a');
});

it("is undone in a renamed agent's new directory, and does not bring back its old one", async () => {
  const fleet = await migratedDaysAgo();
  renameSync(fleet.path('agents/a'), fleet.path('agents/b'));
  await succeed(fleet, ['undo', '--merge-back', '--yes']);
  expect(['agents/a', 'agents/b/.claude'].map((dir) => existsSync(fleet.path(dir)))).toEqual([false, false]);
  expect(fleet.read('agents/b/real.md')).toContain('@SOUL.md');
  expect(fleet.read('$MEMORY/mine.md')).toContain('The secret of a.');
  expect(fleet.read('$MEMORY/MEMORY.md')).toContain('mine.md');
});

it('puts an inline persona back in place of its reworded pointer', async () => {
  const text = '# A\n\n## Personality\n\nYou are A, warm and direct.\n\n## Build\n\nRun make.\n';
  const fleet = smallFleet({ 'agents/a/CLAUDE.md': text });
  await fleet.migrate({ inline: true });
  fleet.write({
    'agents/a/CLAUDE.md': fleet
      .read('agents/a/CLAUDE.md')
      .replace(/read it when.*/, 'read it when in doubt)'),
  });
  expect(fleet.read('agents/a/CLAUDE.md')).toContain('when in doubt');
  await fleet.undo();
  expect(fleet.read('agents/a/CLAUDE.md')).toBe(text);
});
