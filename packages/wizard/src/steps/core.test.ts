import { expect, it } from 'vitest';
import { withoutUnsetChoices } from '../choices.ts';
import { drive, KEYS, smallDemo } from '../testing/drive.tsx';

const { tab, end, right, home } = KEYS;

async function atCore() {
  const wizard = await drive(smallDemo());
  return { ...wizard, frame: await wizard.reach('Core') };
}

it("shows each agent's core as its hook prints it, with a meter that follows the budget", async () => {
  const { frame, press } = await atCore();
  expect(frame).toMatch(/\n›· .*\n · /);
  expect(await press(tab)).toMatch(
    /What atlas will be sent +\(1 of 3\)\n█+░* +9,\d{3} of 9,500 chars.*You are Atlas/s,
  );
  expect(await press('-', '-')).toMatch(/8,\d{3} of 8,500 chars/);
  expect(await press(right)).toMatch(/What forge will be sent.*You are Forge/s);
});

it('pins and drops passages, for that agent alone', async () => {
  const { press, session } = await atCore();
  expect(await press(end, 'd')).toContain('›· dropped');
  await press(home);
  expect(await press('p')).toContain('›+ pinned');
  const id = expect.stringMatching(/^agents\/atlas\/SOUL\.md#[0-9a-f]{8}$/);
  expect(withoutUnsetChoices(session.choices)).toEqual({ pin: [id], drop: [id] });
  expect(await press('p')).toContain('›· ');
});

it('switches to full delivery and back', async () => {
  const { frame, press, session } = await atCore();
  expect(await press('f', end)).toMatch(/In full: 1[12],\d{3} chars in \d hooks/);
  await press('f');
  expect(withoutUnsetChoices(session.choices)).toEqual({});
  expect((await press()).split('\n')[3]).toBe(frame.split('\n')[3]);
});
