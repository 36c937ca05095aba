import { stripVTControlCharacters } from 'node:util';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { drive, KEYS, smallDemo } from '../testing/drive.tsx';

const { tab, enter, end } = KEYS;

it('shows before and after, every file and a coloured diff, above the prompt', async () => {
  const { reach, press } = await drive(smallDemo(), { hasColor: true });
  expect(stripVTControlCharacters(await reach('Review'))).toMatch(
    /Before → after.*atlas +[\d,]+ → .*Apply this plan\? \(y\/N\)/s,
  );
  expect(stripVTControlCharacters(await press(tab))).toMatch(
    /\[\d+ files\].*edited +agents\/atlas\/CLAUDE\.md.*\(y\/N\)/s,
  );
  expect(await press(end)).toContain('the end');
  expect(await press(tab)).toContain('\u001b[31m-@SOUL.md');
});

it.each([[enter], ['n'], ['q']])('does not apply on %j', async (key) => {
  const { reach, press, session } = await drive(smallDemo());
  await reach('Review');
  await press(key);
  await session.ended;
  expect(session.applying).toBeUndefined();
});

it('has no prompt when there is nothing to change', async () => {
  const { reach, press, session } = await drive(createSandbox({ 'CLAUDE.md': '# Root\n' }));
  expect(await reach('Review')).toContain('Nothing to change.');
  await press('y', enter);
  expect(await session.ended).toEqual({ isUpToDate: true });
});
