import { readFileSync } from 'node:fs';
import { HOOK_CAP } from '@memfleet/model/hook-script';
import type { Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { remarks, setUp } from './testing.ts';

const SETTINGS = '.claude/settings.json';
const SMALL = { 'SOUL.md': remarks(40).join('\n') };

function withHook(event: string, command: string, tree: Tree = {}) {
  const hooks = [command, 'true'].map((one) => ({ type: 'command', command: one }));
  const fleet = setUp({ 'CLAUDE.md': 'Use tabs.', [SETTINGS]: { hooks: { [event]: [{ hooks }] } }, ...tree });
  return { ...fleet, settings: () => readFileSync(fleet.path(SETTINGS), 'utf8') };
}

it('replaces a hook that prints files past the cap, and keeps the hook beside it', async () => {
  const fleet = withHook('SessionStart', 'cat SOUL.md');
  await fleet.distill({ full: true });
  expect(fleet.settings()).not.toContain('cat SOUL.md');
  expect(fleet.settings()).toContain('"true"');
  const printed = fleet.printed();
  expect(remarks(500).filter((line) => !printed.join('\n').includes(line))).toEqual([]);
  expect(Math.max(...printed.map((text = '') => text.length))).toBeLessThanOrEqual(HOOK_CAP);
  expect((await fleet.distill()).changes).toEqual([]);
});

it('moves unchanging text from every prompt to the start of the session', async () => {
  const fleet = withHook('UserPromptSubmit', 'sh show.sh', { ...SMALL, 'show.sh': 'cat SOUL.md\n' });
  await fleet.distill();
  const { hooks } = JSON.parse(fleet.settings());
  expect(hooks.UserPromptSubmit).toEqual([{ hooks: [{ type: 'command', command: 'true' }] }]);
  expect(fleet.printed().join()).toContain(SMALL['SOUL.md']);
});

it.each([
  ['SessionStart', 'echo Hello; cat SOUL.md', {}, 'it prints more than files'],
  ['SessionStart', 'cat S*.md', {}, 'which files it prints can change'],
  ['UserPromptSubmit', 'cat MEMORY.md', { 'MEMORY.md': SMALL['SOUL.md'] }, 'it prints memory'],
])('leaves the %s hook `%s` alone, with advice', async (event, command, tree, reason) => {
  const { changes, notes } = await withHook(event, command, tree).distill();
  expect(changes).toEqual([]);
  expect(notes).toEqual([{ level: 'warning', message: expect.stringContaining(reason) }]);
});
