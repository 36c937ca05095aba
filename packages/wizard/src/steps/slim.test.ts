import { readFileSync } from 'node:fs';
import { applyPlan } from '@memfleet/history';
import { fleetIn } from '@memfleet/model/testing';
import { createSandbox } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import { planSlim } from '@memfleet/slim';
import { expect, it } from 'vitest';
import { withoutUnsetChoices } from '../choices.ts';
import { drive, KEYS } from '../testing/drive.tsx';

it('shows sections against subagents, and changes one cell at a time', async () => {
  const { reach, press, session } = await drive(createProjectDemo());
  const frame = await reach('Slim');
  expect(frame).toMatch(
    /Section +Chars builder +general… reviewer scout\s+›CLAUDE.md \(opening\) +\d+ \[✓\] +✓ +✓ +✓/,
  );
  expect(frame).toMatch(/Delegation +1,9\d\d +· +· +· +·/);
  const before = await press(...Array(4).fill(KEYS.down), KEYS.right, KEYS.right);
  const given = await press(' ');
  expect(given).toMatch(/›Delegation +1,9\d\d +· +· +\[✓\] +·/);
  const sizeIn = (text: string) =>
    Number(/reviewer: size 18,085 → ([\d,]+)/.exec(text)?.[1]?.replace(',', ''));
  expect(sizeIn(given) - sizeIn(before)).toBeGreaterThan(1_800);
  expect(await press(KEYS.down, KEYS.down, KEYS.down, 'm')).toMatch(/›API reference +[\d,]+ +· +· +\[·\] +·/);
  expect(await press(KEYS.end, 'd')).toMatch(/›History +[\d,]+ +demand/);
  expect(await press(KEYS.enter)).toContain('[Review]');
  expect(withoutUnsetChoices(session.choices)).toEqual({
    slim: true,
    to: {
      '=CLAUDE.md#Delegation': '+reviewer',
      '=CLAUDE.md#API reference': 'main',
      '=CLAUDE.md#History': 'demand',
    },
  });
});

it('leads to a review that opens with what the plan does, and fits 80 columns', async () => {
  const { reach, press } = await drive(createProjectDemo());
  await reach('Slim');
  expect(await press(KEYS.enter)).toContain('Define general-purpose. This replaces the built-in one');
  expect(await press(' ')).toMatch(/• Delegation, 1,972 chars\. Who gets it: none\. Why: for the main agent/);
});

it('renews briefs that are behind, which Diagnosis names once', async () => {
  const sandbox = createProjectDemo();
  const fleet = fleetIn(sandbox);
  await applyPlan(planSlim(fleet), { stateDir: fleet.environment.stateDir, command: 'slim' });
  sandbox.write({
    'CLAUDE.md': `${readFileSync(sandbox.path('CLAUDE.md'), 'utf8')}\n## Cards\n\nNever log one.\n`,
  });
  const { reach, press } = await drive(sandbox);
  expect((await reach('Diagnosis')).match(/This brief is behind/g)).toHaveLength(1);
  expect(await press(KEYS.enter)).toContain("Renew the subagents' briefs?");
  expect(await press(KEYS.enter)).toContain('Renew the briefs of builder');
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
