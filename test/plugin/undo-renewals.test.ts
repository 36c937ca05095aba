import { readFileSync } from 'node:fs';
import { applyUndo, planUndo, type UndoPlan } from '@memfleet/history';
import { environmentOf } from '@memfleet/model';
import { createSandbox, snapshot } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { renewBriefs } from '../../packages/cli/src/guard/fleet-checks.ts';
import { injectFault } from '../safety/faults.js';
import { succeed } from '../support/cli.ts';

const SCOUT = '.claude/agents/scout.md';
const definition = (job: string) => `---\nname: scout\ndescription: Looks.\n---\n${job}\n\nReport back.\n`;

/** A slim, then two edits of the instructions and one of the definition, each with the guard's renewal. */
async function renewed() {
  const sandbox = createSandbox({ 'CLAUDE.md': 'Never use tabs.\n', [SCOUT]: definition('Look around.') });
  const environment = environmentOf({ ...sandbox.variables, CLAUDE_PROJECT_DIR: sandbox.repo });
  const expected = snapshot(sandbox.repo);
  await succeed(sandbox, ['slim', '--budget', '5', '--omit', 'scout', '--yes']);
  for (const rule of ['Never use spaces.\n', 'Never use either.\n']) {
    sandbox.write({ 'CLAUDE.md': rule });
    expect(await renewBriefs(environment)).toContain('changed too');
    sandbox.write({ [SCOUT]: readFileSync(sandbox.path(SCOUT), 'utf8').replace('around', 'closely') });
  }
  Object.assign(expected, {
    'CLAUDE.md': '644 Never use either.\n',
    [SCOUT]: `644 ${definition('Look closely.')}`,
  });
  return { sandbox, environment, expected };
}

it("undoes a slim together with the renewals of its briefs, and keeps the user's edits", async () => {
  const { sandbox, expected } = await renewed();
  expect(await succeed(sandbox, ['undo', '--list'])).toMatch(
    /^2-3\. 2 × renewal of briefs.*1\. slim .* the next to undo/s,
  );
  expect(await succeed(sandbox, ['undo', '--yes'])).toMatch(/Undo the slim.*2 later renewals/s);
  expect(snapshot(sandbox.repo)).toEqual(expected);
  expect(await succeed(sandbox, ['undo', '--yes'])).toContain('Nothing to undo');
});

it('finishes such an undo, at whichever write it stopped', async () => {
  const { sandbox, environment, expected } = await renewed();
  const plan = () => planUndo(sandbox.repo, environment.stateDir, { environment });
  let stops = 0;
  for (let at = 1; plan(); at++) {
    const next = plan() as UndoPlan;
    const lift = injectFault('denied', at);
    await applyUndo(next, environment).catch(() => stops++);
    lift();
  }
  expect(stops).toBeGreaterThan(2);
  expect(snapshot(sandbox.repo)).toEqual(expected);
});
