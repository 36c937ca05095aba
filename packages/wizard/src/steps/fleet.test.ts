import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { withoutUnsetChoices } from '../choices.ts';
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
  expect(frame).toMatch(/\[ \] not counted +bots\/c +it has no sign of an agent/);
});

it('unticks, renames and adds, and each choice follows the others', async () => {
  const { press, session, reach } = await drive(fleet());
  await press(down, ' ', down, 'r', 'bee', enter, down, ' ');
  expect(await press('a', 'bots/d', enter)).toMatch(
    /\[ \] a .*\[x\] bee .*\[x\] c .*\[x\] d +bots\/d +you added it/s,
  );
  expect(withoutUnsetChoices(session.choices)).toEqual({
    addAgent: ['bots/c', 'bots/d'],
    rename: { b: 'bee' },
    agent: ['repo', 'bee', 'c', 'd'],
  });
  expect(await press(' ')).toMatch(/\[ \] not counted +bots\/c/);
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
  expect(await untold.press(down, down, ' ')).toMatch(/\[ \] b \?.*Press l first/s);
  expect(await untold.reach('Diagnosis')).toContain('Left alone, and not shown here: b.');
  expect(await untold.reach('Review')).toMatch(/not shown here: b\..*Give a a memory store of its own/s);
  expect(await untold.press(esc, esc, 'l')).toContain('[x] b ?');
  expect(await untold.reach('Review')).not.toContain('Left alone');

  const told = await drive(sandbox);
  expect(await told.press('l')).toContain('with CLAUDE_CONFIG_DIR set');
  expect(await told.reach('Review')).toContain('List 1 agent in .memfleetrc.json');
});

it('says what it looked for where there is no fleet, and offers the demo', async () => {
  const { press, session } = await drive(createSandbox());
  expect(await press()).toMatch(/There are no agents.*are under agents\/.*try the demo.*port from OpenClaw/s);
  await press(enter);
  expect(await session.ended).toEqual({ instead: { command: 'demo' } });
});

it('asks again for an OpenClaw directory that is not there', async () => {
  const sandbox = createSandbox();
  const { press, session } = await drive(sandbox);
  expect(await press('o', enter)).toMatch(/Where is your OpenClaw.*no\s+such\s+directory/s);
  sandbox.write({ '~/.openclaw/openclaw.json': {} });
  await press(enter);
  expect(await session.ended).toEqual({ instead: { command: 'port', source: sandbox.path('~/.openclaw') } });
});
