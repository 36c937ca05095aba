import { readFileSync, writeFileSync } from 'node:fs';
import { numbered, TWO_AGENTS } from '@memfleet/memory/testing';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { play, type Start } from '../support/client.ts';
import { CLIENT } from '../support/programs.ts';

const PROMPT = 'What fuel does the warehouse van take?';
const FACT = 'takes diesel, and never petrol';
const STORE = {
  '~/m/ann/MEMORY.md': `- [Van](van.md) — of the warehouse\n${numbered(190, (number) => `- Shelf ${number} holds tins.`)}`,
  '~/m/ann/van.md': `---\nmetadata:\n  modified: 2026-01-02T00:00:00Z\n---\nFor fuel, the warehouse van ${FACT}.\n`,
};
const ANN = { dir: 'agents/ann' };

/** How often the fact is in the last request of a session with this prompt. */
async function timesGiven(sandbox: Sandbox, start: Start, prompt = PROMPT): Promise<number> {
  const requests = await play(sandbox, start, () => 'text', prompt);
  expect(requests).not.toEqual([]);
  return (requests.at(-1)?.texts.join('\n').split(FACT).length ?? 1) - 1;
}

async function recalling() {
  const sandbox = createSandbox({ 'CLAUDE.md': '# Depot\n', ...TWO_AGENTS, ...STORE });
  expect(await succeed(sandbox, ['memory', 'tidy', '--yes'])).toContain('memfleet memory recall --auto');
  expect(await succeed(sandbox, [])).toContain('memfleet memory recall --auto');
  await succeed(sandbox, ['memory', 'recall', '--auto', '--yes']);
  return sandbox;
}

it('gives a folded memory to its agent once, again after a compaction, and to no other', async () => {
  const sandbox = await recalling();
  const goOn = { ...ANN, args: ['--continue'] };
  expect(await timesGiven(sandbox, ANN, 'Go on.')).toBe(0);
  expect([await timesGiven(sandbox, goOn), await timesGiven(sandbox, goOn)]).toEqual([1, 1]);
  await play(sandbox, goOn, () => 'text', '/compact');
  expect([await timesGiven(sandbox, goOn, 'Go on.'), await timesGiven(sandbox, goOn)]).toEqual([0, 1]);
  expect(await timesGiven(sandbox, { dir: 'agents/bob' })).toBe(0);
  expect(
    await timesGiven(sandbox, { ...ANN, args: ['--settings', '{"autoMemoryDirectory":"~/m/other"}'] }),
  ).toBe(0);
});

it('is counted, raises no finding, passes a probe, and is taken away', async () => {
  const sandbox = await recalling();
  const { agents } = await json(sandbox, ['report', '--agent', 'ann']);
  expect(agents[0].totals.turn.chars).toBe(2_000);
  expect((await json(sandbox, ['lint'])).findings).toEqual([]);
  await succeed(sandbox, ['probe', '--yes', '--agent', 'ann', '--claude', CLIENT]);
  expect(await succeed(sandbox, ['memory', 'tidy'])).not.toContain('recall');
  await succeed(sandbox, ['memory', 'recall', '--no-auto', '--yes']);
  expect(await timesGiven(sandbox, ANN)).toBe(0);
  await succeed(sandbox, ['undo', '--yes']);
  expect(await timesGiven(sandbox, ANN)).toBe(1);
  await succeed(sandbox, ['eject', '--yes']);
  expect(await timesGiven(sandbox, ANN)).toBe(0);
});

it('lets a prompt through without a word once memfleet has gone', async () => {
  const sandbox = await recalling();
  for (const file of ['.', 'agents/ann'].map((dir) => sandbox.path(`${dir}/.claude/settings.local.json`)))
    writeFileSync(file, readFileSync(file, 'utf8').replace('recall.cjs', 'gone.cjs'));
  const [request] = await play(sandbox, ANN, () => 'text', PROMPT);
  expect(request?.texts.join('\n')).toContain(PROMPT);
  expect(request?.texts.join('\n')).not.toMatch(/gone\.cjs|UserPromptSubmit/);
});
