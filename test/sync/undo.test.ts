// An undo merges the reverse of a change into the stores as they are today.
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyUndo, planMergeBack, planUndo, type UndoPlan } from '@memfleet/history';
import { planPin, planTidy } from '@memfleet/memory';
import { numbered } from '@memfleet/memory/testing';
import { storesOf } from '@memfleet/model';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';
import { smallFleet } from '../safety/small-fleet.ts';
import { apply, pair } from './pair.ts';

async function undo({ repo, environment }: Machine) {
  const plan = planUndo(repo, environment.stateDir) as UndoPlan;
  await applyUndo(plan, environment);
  return plan;
}

it('takes along what was saved or corrected in the shared store', async () => {
  const fleet = smallFleet({ '$MEMORY/MEMORY.md': '- [Rule](rule.md)\n', '$MEMORY/rule.md': 'Old.\n' });
  await fleet.migrate({ shared: true });
  const shared = storesOf(fleet.load()).find(({ kind }) => kind === 'shared')?.dir ?? '';
  appendFileSync(join(shared, 'MEMORY.md'), '- [New](new.md)\n- A new line\n');
  writeFileSync(join(shared, 'new.md'), 'New.\n');
  writeFileSync(join(shared, 'rule.md'), 'Corrected.\n');

  const { plan } = planMergeBack(fleet.load(), planUndo(fleet.repo, fleet.stateDir) as UndoPlan);
  await applyUndo(plan, fleet);
  expect(['MEMORY.md', 'new.md', 'rule.md'].map((name) => fleet.read(`$MEMORY/${name}`))).toEqual([
    '- [Rule](rule.md)\n- [New](new.md)\n- A new line\n',
    'New.\n',
    'Corrected.\n',
  ]);
  expect(existsSync(shared)).toBe(false);
});

it('takes a pin off an entry that was reworded since', async () => {
  const one = syncedProject().machine('one');
  one.save('ann', { 'MEMORY.md': '- Deploy on Mondays.\n' });
  await apply(one, planPin(one.fleet(), 'Deploy*'));
  one.save('ann', { 'MEMORY.md': '- Deploy on Fridays. (pinned)\n' });
  await undo(one);
  expect(one.filesOf('ann')).toEqual({ 'MEMORY.md': '- Deploy on Fridays.\n' });
});

it('unfolds a tidy, with what was corrected or deleted in the fold since', async () => {
  const one = syncedProject().machine('one');
  const index = numbered(170, (number) => `- Fact ${number}.`);
  const edited = (text = '') => text.replace('Fact 3.', 'Fact 3 is wrong.').replace('- Fact 9.\n', '');
  one.save('ann', { 'MEMORY.md': index });
  await apply(one, planTidy(one.fleet()));
  one.save('ann', { 'fact.md': edited(one.filesOf('ann')['fact.md']) });
  await undo(one);
  const files = one.filesOf('ann');
  expect(Object.keys(files)).toEqual(['MEMORY.md']);
  expect(files['MEMORY.md']?.split('\n').sort()).toEqual(edited(index).split('\n').sort());
});

it("takes a sync's lines out of a topic file, and keeps today's text where both changed one line", async () => {
  const { one, two } = await pair({ 'a.md': 'One.\nTwo.\n', 'b.md': 'Old.\n' });
  one.save('ann', { 'a.md': 'First.\nTwo.\n', 'b.md': 'Synced.\n' });
  await one.sync();
  await two.sync();
  two.save('ann', { 'a.md': 'First.\nSecond.\n', 'b.md': 'Today.\n' });
  expect((await undo(two)).editedSince).toMatchObject([
    { outcome: 'kept', backup: expect.stringContaining('b.md') },
    { outcome: 'merged' },
  ]);
  expect(two.filesOf('ann')).toEqual({ 'a.md': 'One.\nSecond.\n', 'b.md': 'Today.\n' });
});
