import { stripVTControlCharacters } from 'node:util';
import { createSandbox, snapshot } from '@memfleet/sandbox';
import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { drive, KEYS, smallDemo } from './testing/drive.tsx';

const { enter, esc, down, ctrlC } = KEYS;
const STEPS = ['Fleet', 'Diagnosis', 'Memory', 'Imports', 'Core', 'Review'];
const stepOf = (frame: string) => /\[(\w+)\]/.exec(frame)?.[1];

it('takes Enter alone up to the prompt, and out with nothing changed', async () => {
  const demo = smallDemo();
  const before = snapshot(demo.dir);
  const { press, session } = await drive(demo);
  const seen = [stepOf(await press())];
  while (seen.length < STEPS.length) seen.push(stepOf(await press(enter)));
  expect(seen).toEqual(STEPS);

  await press(enter);
  expect(await session.ended).toEqual({ isUpToDate: false });
  expect(session.applying).toBeUndefined();
  expect(snapshot(demo.dir)).toEqual(before);
});

it('skips the steps that have nothing to decide, in both directions', async () => {
  const { press } = await drive(createSandbox({ 'CLAUDE.md': '# Root\n', 'agents/a/CLAUDE.md': '# A\n' }));
  expect(stepOf(await press(enter, enter))).toBe('Review');
  expect(stepOf(await press(esc))).toBe('Diagnosis');
});

it('keeps the choices when Esc goes back', async () => {
  const { press, reach } = await drive(smallDemo());
  await press(down, ' ');
  await reach('Imports');
  expect(await press(esc, esc, esc)).toContain('[ ] atlas');
});

it.each(STEPS)('fills 80×24 in %s, shows its keys, explains itself and quits on Ctrl-C', async (step) => {
  const { press, reach, resize, session } = await drive(smallDemo());
  const frame = await reach(step);
  const sizeOf = (text: string) => [
    Math.max(...text.split('\n').map((line) => stringWidth(line))),
    text.split('\n').length,
  ];
  expect(sizeOf(frame)).toEqual([80, 24]);
  expect(frame).toMatch(/Enter.*\? help\s+q quit/s);
  expect(frame).not.toContain('\u001b');

  const help = await press('?');
  expect(help).toContain('Any key closes this');
  expect(help.split('\n').findLast((line, row) => row < 20 && line)).toMatch(/\.$/);
  expect(await press('z')).toBe(frame);

  expect(sizeOf(await resize(100, 40))).toEqual([100, 40]);
  expect(sizeOf(await resize(60, 18))).toEqual([60, 18]);
  expect(await resize(30, 10)).toContain('Make the window larger');
  await press(ctrlC);
  expect(await session.ended).toEqual({});
});

it('shows the same text with colour as without', async () => {
  const demo = smallDemo();
  const [plain, colored] = [await drive(demo), await drive(demo, { hasColor: true })];
  for (const step of STEPS) {
    const frame = await colored.reach(step);
    expect(frame).toContain('\u001b[');
    expect(stripVTControlCharacters(frame).replace(/ +$/gm, '')).toBe(await plain.reach(step));
  }
});

it('offers saved choices, to take or to leave', async () => {
  const saved = { agent: ['studio', 'forge'], owners: { 'gone\0gone.md': ['forge'] } };
  const { press, reach } = await drive(smallDemo(), { saved });
  expect(await press()).toMatch(/who the agents are.*the owners of 1 memory/s);
  expect(await press(enter)).toContain('[ ] atlas');
  expect(await reach('Review')).toContain('Give forge a memory store of its own');
  expect(await press(esc, esc, esc, esc, esc, esc, 'n')).toContain('[x] atlas');
});

it('shows why a step cannot be planned, and leaves with that failure', async () => {
  const demo = smallDemo();
  demo.write({ 'agents/forge/.claude/settings.json': '{ broken' });
  const { press, session } = await drive(demo);
  expect(await press(enter, enter)).toMatch(/error:.*settings\.json:1:\s+invalid\s+settings/s);
  expect(stepOf(await press(esc))).toBe('Diagnosis');
  await press(enter, enter);
  expect((await session.ended).failure?.file).toBe(demo.path('agents/forge/.claude/settings.json'));
});

it('leaves out saved choices about agents and files that have gone', async () => {
  const saved = {
    addAgent: ['bots/gone'],
    rename: { gone: 'lost', atlas: 'scout' },
    agent: ['scout', 'lost'],
    unassigned: 'lost',
    move: ['/agents/gone/SOUL.md', '/agents/atlas/SOUL.md'],
    keep: ['/agents/gone/USER.md'],
  };
  const { press, reach, session } = await drive(smallDemo(), { saved });
  expect(await press()).toContain('have gone since are left out');
  expect(await reach('Review')).toContain('Give scout a memory store of its own');
  expect(session.choices).toMatchObject({
    rename: { atlas: 'scout' },
    agent: ['scout'],
    move: ['/agents/atlas/SOUL.md'],
  });
});

it.each(STEPS)('takes no pasted text for keys in %s', async (step) => {
  const { press, reach, session } = await drive(smallDemo());
  const frame = await reach(step);
  expect(await press('a fix my 2 quirks\ry\r')).toBe(frame);
  expect(session.choices).toEqual({});
});
