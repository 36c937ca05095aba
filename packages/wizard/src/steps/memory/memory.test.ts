import { createSandbox, type Sandbox } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { printable } from '@memfleet/views/text';
import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import { drive, KEYS, smallDemo } from '../../testing/drive.tsx';

const { enter, esc, down, end } = KEYS;

async function atMemory(sandbox: Sandbox) {
  const wizard = await drive(sandbox);
  const frame = await wizard.reach('Memory');
  const chosen = () =>
    Object.fromEntries(
      Object.entries(wizard.session.choices.owners ?? {}).map(([key, owners]) => [
        key.split('\0')[1],
        owners.join(),
      ]),
    );
  return { ...wizard, frame, chosen };
}

/** Two agents, and a store of which nothing is on record. */
const storeOf = (notes: Record<string, string>) =>
  createSandbox({
    'agents/a/CLAUDE.md': '# A\n',
    'agents/b/CLAUDE.md': '# B\n',
    '$MEMORY/MEMORY.md': Object.values(notes)
      .map((text, index) => `- [${text.split('\n')[0]}](${Object.keys(notes)[index]})\n`)
      .join(''),
    ...Object.fromEntries(Object.entries(notes).map(([name, text]) => [`$MEMORY/${name}`, text])),
  });
const FOUR = { '1.md': 'red apple', '2.md': 'green apple', '3.md': 'blue plum', '4.md': 'pear' };

it('lists the undecided first, with a preview and a ranking, and the others with their evidence', async () => {
  const { frame, press } = await atMemory(smallDemo());
  expect(frame).toMatch(
    /3 of 60 memories undecided.*Undecided \(3\)\n› +Onboarding email 12.*atlas \(19\)\n.*by its session id/s,
  );
  expect(frame).toMatch(
    /Suggested: quill \d+%.*\nWhy: .*\n(?:.*\n)?Onboarding email 12 has a checklist now\./,
  );
  expect(await press(end)).toMatch(/originSessionId 00000000, in the transcripts/);
});

it('gives a memory to one, all, several or nobody with a key, and undoes each', async () => {
  const { press, chosen } = await atMemory(storeOf(FOUR));
  expect(await press('2')).toContain('Gave "red apple" to a.');
  await press('a', 'o', ' ', down, ' ', enter, 'x');
  expect(chosen()).toEqual({
    '1.md': 'a',
    '2.md': 'all',
    '3.md': expect.stringMatching(/^\w+,\w+$/),
    '4.md': '',
  });
  expect(await press('u', 'u', 'u')).toContain('Undone: Gave "green apple" to all agents.');
  expect(chosen()).toEqual({ '1.md': 'a' });
});

it('moves on from a memory that is left with nobody, and accepts no suggestion for it', async () => {
  const { press, chosen } = await atMemory(smallDemo());
  expect(await press('x')).toMatch(/Onboarding email 12.* left by you\n› +Trial analysis 31/);
  await press('c');
  expect(Object.values(chosen())).toEqual(['', 'atlas', 'forge']);
});

it('handles keys that arrive together one by one', async () => {
  const { press, chosen } = await atMemory(storeOf(FOUR));
  await press('231');
  expect(chosen()).toEqual({ '1.md': 'a', '2.md': 'b', '3.md': 'repo' });
});

it('searches, marks and assigns many at once', async () => {
  const { press, chosen } = await atMemory(storeOf(FOUR));
  const found = await press('/', 'APPLE', enter);
  expect(found).toContain('2 found');
  expect(found).not.toContain('plum');
  expect(await press('*')).toMatch(/\* red apple.*\* green apple.*2 marked/s);
  await press('3', esc, ' ', ' ', 'o', 'rep', enter);
  expect(chosen()).toEqual({ '1.md': 'b', '2.md': 'b', '3.md': 'repo', '4.md': 'repo' });
});

it('accepts the confident suggestions as one choice', async () => {
  const { frame, press, chosen } = await atMemory(createDemo());
  expect(frame).toContain('c accept 14 sure');
  expect(await press('c')).toContain('Every memory has an owner');
  expect(chosen()['launch-post-12.md']).toBe('quill');
  expect(await press('u')).toContain('14 of 270 memories undecided');
});

it.each([
  ['2', '3', 'a'],
  ['3', '2', 'b'],
])('learns from the choices %s and %s', async (forApples, forPlums, owner) => {
  const notes = ['apple orchard cider', 'plum jam jar'].flatMap((words) =>
    [1, 2, 3, 4].map((number) => `${words} ${number}`),
  );
  const { press } = await atMemory(
    storeOf(
      Object.fromEntries([...notes, 'apple orchard cider 9'].map((text, index) => [`${index}.md`, text])),
    ),
  );
  expect(await press(...forApples.repeat(4), ...forPlums.repeat(4))).toContain(`Suggested: ${owner} `);
});

it('offers main-only and compacting only where they apply', async () => {
  expect((await atMemory(storeOf(FOUR))).frame).not.toMatch(/\[ \] [mf] /);
  const { frame, press, reach, resize } = await atMemory(
    storeOf(Object.fromEntries(Array.from({ length: 210 }, (_, index) => [`${index}.md`, `note ${index}`]))),
  );
  expect(frame).toMatch(
    /\[ \] m Keep memory from subagents.*\n\[ \] f Fold old entries out of the over-cap index of repo/,
  );
  expect(await press('f', 'm')).toMatch(/\[x\] m .*\n\[x\] f /);
  await reach('Review');
  expect(await resize(80, 60)).toMatch(/Take memory away.*Fold \d+ entries/s);
});

it('offers the shared store in place of copies', async () => {
  const { frame, press, reach, resize } = await atMemory(storeOf(FOUR));
  expect(frame).toContain('[ ] e Give every agent');
  expect(await press('e')).toMatch(/Any you leave go to the shared store.*\[x\] e /s);
  await reach('Review');
  expect(await resize(100, 60)).toContain('Move 4 memories to the shared store');
});

it('aligns wide text, shows control characters and masks secrets', async () => {
  const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
  const notes = {
    '1.md': `wipe \u001b[2J\u0007\u202e\n${token}`,
    '2.md': '部署'.repeat(40),
    '3.md': '👩‍👩‍👧 🎉 家族 ❤️',
    '4.md': 'plain',
  };
  const { frame, press } = await atMemory(storeOf(notes));
  expect(frame).toContain('wipe \\u001b[2J\\u0007\\u202e ****');
  expect(printable(frame.replaceAll('\n', ''))).toBe(frame.replaceAll('\n', ''));
  const asides = frame
    .split('\n')
    .filter((line) => line.includes('no favourite'))
    .map((line) => stringWidth(line.replace(/no favourite.*/, '')));
  expect(asides).toEqual([58, 58, 58, 58]);
  expect((await press(down)).split('\n').map((line) => stringWidth(line) <= 80)).toEqual(
    Array(24).fill(true),
  );
});
