import { readFileSync } from 'node:fs';
import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import { describe, expect, it } from 'vitest';
import { json, succeed } from '../support/cli.ts';
import { received, requestsOf } from '../support/client.ts';

const RULE = 'Do not rename a column that the reports read.';
const STEERING = 'You lead the work.';
const HOOKS_OFF = { args: ['--settings', '{"disableAllHooks":true}'] };
const PERSONAL = {
  'CLAUDE.local.md': 'My desk is by the window.\n',
  '~/.claude/CLAUDE.md': 'I like short answers.\n',
};

const rulesIn = async (sandbox: Sandbox) =>
  (await json(sandbox, ['lint'])).findings.map(({ rule }: { rule: string }) => rule);
const timesIn = (text: string, part: string) => text.split(part).length - 1;

async function slimmed(tree = {}) {
  const demo = createProjectDemo();
  demo.write(tree);
  await succeed(demo, ['slim', '--yes']);
  return demo;
}

describe.concurrent.each([
  ['the root', {}],
  ['a subfolder', { dir: 'web/pages' }],
  ['the root with hooks off', HOOKS_OFF],
])('started in %s', (_, start) => {
  it('the main thread gets the instructions that it had, and a subagent its brief once', async () => {
    const demo = createProjectDemo();
    const instructionsIn = (text: string) =>
      /Contents of .*CLAUDE\.md[\s\S]*The tariff module.*/.exec(text)?.[0];
    const before = instructionsIn((await received(demo, start, 'builder')).main);
    await succeed(demo, ['slim', '--yes']);
    const { main, subagent } = await received(demo, start, 'builder');
    expect(before).toContain(STEERING);
    expect(instructionsIn(main)).toBe(before);
    expect([timesIn(main, RULE), timesIn(subagent, RULE), timesIn(subagent, STEERING)]).toEqual([1, 1, 0]);
    // Without the hook's note, the brief sends the subagent to the files that it may lack.
    expect(subagent.includes('Brief check: your brief is complete.')).toBe(Object.keys(start).length === 0);
  });
});

it.concurrent('puts a brief in the system prompt, which spawns share, and replaces general-purpose', async () => {
  const { subagent } = await requestsOf(await slimmed());
  const [prompt, ...others] = subagent?.texts.filter((text) => text.includes(RULE)) ?? [];
  expect(others).toEqual([]);
  expect(prompt).toMatch(/^You do one task for another agent/);
});

it.concurrent('adds personal instructions at each spawn, even while package.json is in a conflict', async () => {
  const demo = await slimmed({ 'package.json': '<<<<<<< HEAD' });
  demo.write(PERSONAL);
  const { subagent } = await received(demo, {}, 'reviewer');
  expect(Object.values(PERSONAL).map((line) => timesIn(subagent, line.trim()))).toEqual([1, 1]);
  expect(await rulesIn(demo)).toEqual([]);
});

it.concurrent('brief-stale: only the hook has a changed rule, until the brief is renewed', async () => {
  const demo = await slimmed();
  demo.write({
    'CLAUDE.md': readFileSync(demo.path('CLAUDE.md'), 'utf8').replace(RULE, 'Rename no column.'),
  });
  expect((await received(demo, {}, 'scout')).subagent).toContain('Rename no column.');
  expect((await received(demo, HOOKS_OFF, 'scout')).subagent).not.toContain('Rename no column.');
  expect(await rulesIn(demo)).toEqual(Array(4).fill('brief-stale'));
  await succeed(demo, ['lint', '--fix', '--yes']);
  const { subagent } = await received(demo, HOOKS_OFF, 'scout');
  expect([timesIn(subagent, 'Rename no column.'), timesIn(subagent, RULE)]).toEqual([1, 0]);
  expect(await rulesIn(demo)).toEqual([]);
});

it.concurrent("gives a launch dir's subagents its own CLAUDE.md, through the repo's one script", async () => {
  const demo = await slimmed({
    'agents/ann/CLAUDE.md': 'You are Ann.\n',
    'agents/bob/CLAUDE.md': 'You are Bob.\n',
  });
  const { subagent } = await received(demo, { dir: 'agents/ann' }, 'builder');
  expect([RULE, 'You are Ann.', 'You are Bob.'].map((line) => timesIn(subagent, line))).toEqual([1, 1, 0]);
});

it.concurrent('gives an omitted subagent the sections with hard rules alone', async () => {
  const demo = createProjectDemo();
  await succeed(demo, ['slim', '--omit', 'scout', '--yes']);
  const { subagent } = await received(demo, {}, 'scout');
  expect(subagent).toMatch(/Ask before you delete a branch\.[\s\S]*Do not rename a column/);
  expect(subagent).not.toContain('make test');
  expect(await rulesIn(demo)).toEqual([]);
});

it.concurrent('copy-stale: a persona in a style is kept current, and is in no brief', async () => {
  const demo = createProjectDemo();
  demo.write({ '.claude/CLAUDE.md': '@SOUL.md\n', '.claude/SOUL.md': 'You are Nova.\n' });
  await succeed(demo, ['migrate', '--slim', '--via', 'style', '--yes']);
  demo.write({ '.claude/SOUL.md': 'You are Vega.\n' });
  expect(await rulesIn(demo)).toEqual(['copy-stale']);
  await succeed(demo, ['lint', '--fix', '--yes']);
  expect(await json(demo, ['migrate', '--slim'])).toMatchObject({ changes: [] });
  const { main, subagent } = await received(demo);
  expect(main).toContain('You are Vega.');
  expect(subagent).not.toMatch(/Vega|Nova/);
});

it.concurrent('takes a persona out of the briefs when a later migration moves it', async () => {
  const repo = createSandbox({ 'CLAUDE.md': `@SOUL.md\n\n${RULE}\n`, 'SOUL.md': 'You are Nova.\n' });
  await succeed(repo, ['slim', '--budget', '10', '--yes']);
  await succeed(repo, ['migrate', '--yes']);
  const { main, subagent } = await received(repo);
  expect([main, subagent].map((text) => [timesIn(text, 'You are Nova.'), timesIn(text, RULE)])).toEqual([
    [1, 1],
    [0, 1],
  ]);
  expect(await rulesIn(repo)).toEqual([]);
});
