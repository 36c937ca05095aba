import { afterPlan, planMigrate, STEP_NAMES } from '@memfleet/migrate';
import { environmentOf, loadFleet } from '@memfleet/model';
import { expect, it } from 'vitest';
import { smallDemo } from '../testing/drive.tsx';
import { stagesOf } from './stages.ts';
import { stillValid } from './still-valid.ts';

const demo = smallDemo();
const found = loadFleet({ dir: demo.repo, environment: environmentOf(demo.variables) });
const stages = stagesOf(found, () => {});

it('ends where planMigrate ends', () => {
  const choices = { mainOnly: true, keep: ['agents/quill/SOUL.md'], budget: 6_000 };
  const plan = planMigrate(found, choices);
  const [whole, stepwise] = [
    afterPlan(found, plan),
    STEP_NAMES.map((name) => stages.step(name, choices).fleet).at(-1),
  ];
  const inRepo = plan.changes.map(({ path }) => path).filter((path) => path.startsWith(demo.repo));
  expect(inRepo).not.toEqual([]);
  for (const path of inRepo) expect(String(stepwise?.files.read(path))).toBe(String(whole.files.read(path)));
});

it('plans a step again only when one of its choices, or an earlier one, changes', () => {
  const first = stages.step('pointers', {});
  expect(stages.step('pointers', { budget: 5_000 })).toBe(first);
  expect(stages.step('pointers', { all: true })).not.toBe(first);
  expect(stages.step('pointers', { local: true })).not.toBe(first);
});

it.each([
  ['keep', 'keep'],
  ['shared', 'shared'],
  ['an-agent-that-has-gone', undefined],
])('resumes with --unassigned %s as %s', (saved, resumed) => {
  expect(stillValid(stages, { unassigned: saved }).unassigned).toBe(resumed);
});
