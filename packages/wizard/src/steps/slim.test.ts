import { createProjectDemo } from '@memfleet/demo';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { withoutUnsetChoices } from '../choices.ts';
import { drive, KEYS } from '../testing/drive.tsx';

it('opens on what will move, with a total that follows each choice', async () => {
  const { reach, press, session } = await drive(createProjectDemo());
  const frame = await reach('Slim');
  expect(frame).toMatch(/18,085 → 8,\d{3} chars[\s\S]*›main +Delegation +1,971\n main +API reference/);
  const kept = await press('s');
  expect(kept).toMatch(/›keep +Delegation/);
  expect(kept.split('\n')[3]).not.toBe(frame.split('\n')[3]);
  expect(await press('o')).toMatch(/demand +API reference/);
  expect(await press(KEYS.enter)).toMatch(/\[Review\][\s\S]*builder +19,258 → /);
  expect(withoutUnsetChoices(session.choices)).toEqual({
    slim: true,
    onDemand: true,
    to: { '=CLAUDE.md#Delegation': 'keep' },
  });
});

it('can be declined', async () => {
  const { reach, press } = await drive(createProjectDemo());
  await reach('Slim');
  expect(await press('o', 'n')).toContain('Nothing to change.');
});

it('is skipped within the budget', async () => {
  const { press } = await drive(createSandbox({ 'CLAUDE.md': '# Small\n' }));
  expect(await press(KEYS.enter, KEYS.enter)).toContain('[Review]');
});
