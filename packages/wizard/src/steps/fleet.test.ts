import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { tidied } from '../choices.ts';
import { drive, KEYS } from '../testing/drive.tsx';

const { enter, down, esc, ctrlU } = KEYS;
const fleet = () =>
  createSandbox({
    'CLAUDE.md': '# Root\n',
    'agents/a/CLAUDE.md': '# A\n',
    'agents/b/CLAUDE.md': '# B\n',
    'bots/c/CLAUDE.md': '# C\n',
    'bots/d/notes.md': '',
  });

it('lists the agents with their reasons, and what it passed over', async () => {
  const frame = await (await drive(fleet())).press();
  expect(frame).toMatch(/\[x\] a +agents\/a +it is under agents\//);
  expect(frame).toMatch(/\[ \] no agent +bots\/c +it has no sign of an agent/);
});

it('unticks, renames and adds, and each choice follows the others', async () => {
  const { press, session, reach } = await drive(fleet());
  await press(down, ' ', down, 'r', 'bee', enter, down, ' ');
  expect(await press('a', 'bots/d', enter)).toMatch(
    /\[ \] a .*\[x\] bee .*\[x\] c .*\[x\] d +bots\/d +you added it/s,
  );
  expect(tidied(session.choices)).toEqual({
    addAgent: ['bots/c', 'bots/d'],
    rename: { b: 'bee' },
    agent: ['repo', 'bee', 'c', 'd'],
  });
  expect(await press(' ')).toMatch(/\[ \] no agent +bots\/c/);
  expect(await reach('Review')).toContain('Give bee and d a memory store each');
});

it('refuses a name or a directory that will not do, and says why', async () => {
  const { press, session } = await drive(fleet());
  expect(await press(down, 'r', '../x', enter)).toContain('use up to 100 letters');
  expect(await press(ctrlU, 'B', enter)).toContain('that name is taken');
  expect(await press(esc, 'a', '..', enter)).toContain('is not a directory in this repo');
  expect(session.choices).toEqual({});
});

it('keeps one agent ticked', async () => {
  const { press } = await drive(fleet());
  expect(await press(' ', down, ' ', down, ' ')).toMatch(/\[x\] b .*At least one agent/s);
});

it('asks how an unclear agent starts, and leaves it alone unless told', async () => {
  const sandbox = fleet();
  sandbox.write({ 'agents/b/settings.json': {} });
  const untold = await drive(sandbox);
  expect(await untold.press()).toContain('[x] b ?');
  expect(await untold.reach('Review')).toContain('Give a a memory store of its own');

  const told = await drive(sandbox);
  expect(await told.press('l')).toContain('with CLAUDE_CONFIG_DIR set');
  expect(await told.reach('Review')).toContain('List the 3 agents in .memfleetrc.json');
});

it.each([
  [[enter], { command: 'demo' }],
  [['o', enter], { command: 'port', source: '~/.openclaw' }],
])('says what it looked for where there is no fleet, and takes %j as %j', async (keys, instead) => {
  const { press, session } = await drive(createSandbox());
  expect(await press()).toMatch(/There are no agents.*are under agents\/.*try the demo.*port from OpenClaw/s);
  await press(...keys);
  expect(await session.ended).toEqual({ instead });
});
