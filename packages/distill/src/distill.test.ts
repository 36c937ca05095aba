import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { snapshot, type Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { CORE, pointer, remarks, setUp } from './testing.ts';

it('prints a persona that fits from the live file, with no copy and no instruction to read', async () => {
  const fleet = setUp({ 'SOUL.md': 'You are Nova.\n' });
  await fleet.distill();
  appendFileSync(fleet.path('SOUL.md'), 'You like tea.\n');
  expect(fleet.printed()).toEqual(['Your persona.\n\nFrom SOUL.md:\n\nYou are Nova.\nYou like tea.']);
  expect(existsSync(fleet.path(CORE))).toBe(false);
});

it.each([
  [undefined, 9_500],
  [3_000, 3_000],
])('fills a budget of %s without passing it, and keeps to it later', async (budget, most) => {
  const fleet = setUp({});
  await fleet.distill({ budget });
  expect(fleet.printed().map((text) => text?.length)).toEqual([
    expect.toSatisfy((chars) => chars <= most && chars > most * 0.9),
  ]);
  expect((await fleet.distill()).changes).toEqual([]);
});

it('goes on delivering a file whose pointer was reworded, and says when nothing names it', async () => {
  const reworded = setUp({ 'SOUL.md': 'You are Nova.\n' });
  await reworded.distill();
  reworded.write({ 'CLAUDE.md': 'See [the persona](./SOUL.md).\n' });
  await reworded.distill();
  expect(reworded.printed().join()).toContain('You are Nova.');

  const unnamed = setUp({ 'SOUL.md': 'You are Nova.\n' });
  await unnamed.distill();
  unnamed.write({ 'CLAUDE.md': 'Be brief.\n' });
  expect((await unnamed.distill()).notes[0]?.message).toContain('No pointer names SOUL.md');
});

it('delivers every line with --full, and memory always', async () => {
  const fleet = setUp({
    'CLAUDE.md': pointer('SOUL.md') + pointer('MEMORY.md', 'memory'),
    'MEMORY.md': remarks(400, 'Fact').join('\n'),
  });
  const missing = (lines: string[]) => {
    const printed = fleet.printed().join('\n');
    return lines.filter((line) => !printed.includes(line));
  };
  await fleet.distill();
  expect(missing(remarks(400, 'Fact'))).toEqual([]);
  await fleet.distill({ full: true });
  expect(missing(remarks(500))).toEqual([]);
  expect(existsSync(fleet.path(CORE))).toBe(false);
});

it('refreshes a stale core, and replaces a hand edit only when forced', async () => {
  const fleet = setUp({});
  const core = () => readFileSync(fleet.path(CORE), 'utf8');
  await fleet.distill();
  appendFileSync(fleet.path('SOUL.md'), '- Never hum.\n');
  await fleet.distill();
  expect(core()).toContain('Never hum.');

  appendFileSync(fleet.path(CORE), 'My own words.\n');
  appendFileSync(fleet.path('SOUL.md'), '- Never sing.\n');
  expect(await fleet.distill()).toMatchObject({
    changes: [],
    notes: [{ message: expect.stringContaining('edited by hand') }],
  });
  await fleet.distill({ force: true });
  expect(core()).toContain('Never sing.');
  expect(core()).not.toContain('My own words.');
});

it.each<Tree>([
  { '.gitignore': 'SOUL.md\n' },
  { '~/.config/git/ignore': 'SOUL.md\n' },
  { '.gitattributes': 'SOUL.md filter=git-crypt\n' },
])('copies no text of a private file into the repo, given %j', async (tree) => {
  const fleet = setUp(tree);
  await fleet.distill();
  expect(
    Object.entries(snapshot(fleet.repo))
      .filter(([, text]) => text.includes('Remark 1 '))
      .map(([name]) => name),
  ).toEqual(['SOUL.md']);
  expect(fleet.printed().join()).toContain('Remark 499 ');
});

it('gives an agent nothing that its import would not have loaded', async () => {
  const fleet = setUp({
    'CLAUDE.md': '`SOUL.md` (persona, from the repo root: read it when lost)',
    'agents/a/CLAUDE.md': 'x',
  });
  await fleet.distill();
  expect([fleet.printed(0).length, fleet.printed(1).length]).toEqual([1, 0]);
});

it("takes its hooks away with the last pointer, and leaves the user's own", async () => {
  const own = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'echo mine' }] }] } };
  const fleet = setUp({ '.claude/settings.json': own });
  await fleet.distill();
  fleet.write({ 'CLAUDE.md': '@SOUL.md' });
  await fleet.distill();
  expect(JSON.parse(readFileSync(fleet.path('.claude/settings.json'), 'utf8'))).toEqual(own);
  expect(snapshot(fleet.path('.claude/memfleet'))).toEqual({});
});

it.each([
  [250, true],
  [500, false],
])('says of a persona of %i lines that its core saves little: %s', async (lines, says) => {
  const { notes } = await setUp({ 'SOUL.md': remarks(lines).join('\n') }).distill();
  expect(notes.some(({ message }) => /saves little: .* --full/.test(message))).toBe(says);
});

it('takes a core out once its source turns out private, and says so', async () => {
  const fleet = setUp({});
  await fleet.distill();
  fleet.write({ '.gitattributes': 'SOUL.md filter=git-crypt\n' });
  const { notes } = await fleet.distill();
  expect(existsSync(fleet.path(CORE))).toBe(false);
  expect(notes.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^SOUL\.md is printed whole.*filter git-crypt\.$/),
    expect.stringContaining("git's history has it"),
  ]);
});

it('warns of a hard rule that the user drops', async () => {
  const fleet = setUp({ 'SOUL.md': `${remarks(500).join('\n')}\n- Never fly.\n` });
  const { notes } = await fleet.distill({ drop: ['Never fly'] });
  expect(notes).toEqual([{ level: 'warning', message: expect.stringMatching(/hard rule.*Never fly/) }]);
});
