// Two machines change one store between two syncs.
import { statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { lint } from '@memfleet/lint';
import { planMove, planPin, planTidy } from '@memfleet/memory';
import { numbered } from '@memfleet/memory/testing';
import { planSync } from '@memfleet/sync';
import type { Machine } from '@memfleet/sync/testing';
import { describe, expect, it } from 'vitest';
import { apply, pair, START } from './pair.ts';

const MARK = / ?\(conflict \w{4}: [^)]*\)/g;
const shown = (machine: Machine, name = 'MEMORY.md') => machine.filesOf('ann')[name]?.replace(MARK, '!');
const findingsOn = async (machine: Machine) =>
  (await lint(machine.fleet())).findings.filter(({ rule }) => rule === 'memory-conflict');
const note = (day: number, body: string, description = 'Deploys') =>
  `---\ndescription: ${description}\nmetadata:\n  modified: 2026-01-0${day}T00:00:00Z\n---\n${body}`;

describe.each([false, true])('with the second machine first to sync: %s', (isSwapped) => {
  async function start(files: Record<string, string>) {
    const both = await pair(files);
    return { ...both, meet: () => both.meet(isSwapped ? [both.two, both.one] : undefined) };
  }

  it('keeps a pin and a rewording', async () => {
    const { one, two, meet } = await start({
      'MEMORY.md': '- Deploy on Mondays.\n- [A](a.md) — one\n',
      'a.md': 'A.\n',
    });
    await apply(one, planPin(one.fleet(), '*'));
    two.save('ann', { 'MEMORY.md': '- Deploy on Fridays.\n- [A](a.md) — other words\n' });
    await meet();
    expect(shown(one)).toBe('- Deploy on Fridays. (pinned)\n- [A](a.md) — other words (pinned)\n');
  });

  it('takes a correction to where the memory has moved', async () => {
    const index = '- [A](a.md) — one\n- Deploy on Mondays.\n- Stays.\n';
    const { one, two, meet } = await start({ 'MEMORY.md': index, 'a.md': 'Old.\n' });
    one.save('bob', { 'MEMORY.md': '- [Own](a.md)\n', 'a.md': 'Of bob.\n' });
    for (const glob of ['a.md', 'Deploy*'])
      await apply(one, planMove(one.fleet(), glob, { to: 'bob', stores: ['ann'] }));
    two.save('ann', { 'MEMORY.md': index.replace('one', 'won').replace('Mon', 'Fri'), 'a.md': 'New.\n' });
    await meet();
    for (const machine of [one, two]) {
      expect(machine.filesOf('ann')).toEqual({ 'MEMORY.md': '- Stays.\n' });
      expect(machine.filesOf('bob')).toEqual({
        'MEMORY.md': '- [Own](a.md)\n- [A](a-2.md) — won\n- Deploy on Fridays.\n',
        'a.md': 'Of bob.\n',
        'a-2.md': 'New.\n',
      });
    }
  });

  it('takes a correction and a pin to the heading that the entry is under now', async () => {
    const [deploy, tests, link] = [
      '- Deploy on Mondays.\n',
      '- Tests need a database.\n',
      '- [A](a.md) — one\n',
    ];
    const index = `## Staging\n${deploy}${tests}${link}- Stays.\n`;
    const regrouped = `## Staging\n- Stays.\n\n## Production\n${link}${deploy}${tests}`;
    const corrected = (text: string) =>
      text
        .replace('Mon', 'Fri')
        .replace('one', 'won')
        .replace('database.', 'database. (pinned)')
        .replace('Stays.', 'Stays here.');
    const { one, two, meet } = await start({ 'MEMORY.md': index, 'a.md': 'A.\n' });
    one.save('ann', { 'MEMORY.md': regrouped });
    two.save('ann', { 'MEMORY.md': corrected(index) });
    await meet();
    expect(shown(one)).toBe(corrected(regrouped));
  });

  it('keeps one title, where one machine rewords it and the other adds a line', async () => {
    const { one, two, meet } = await start({ 'MEMORY.md': '# Index\n\n- Plain.\n' });
    one.save('ann', { 'MEMORY.md': '# Memory\n\n- Plain.\n' });
    two.save('ann', { 'MEMORY.md': '# Index\n\n- Plain.\n- New.\n' });
    await meet();
    expect(shown(one)).toBe('# Memory\n\n- Plain.\n- New.\n');
  });

  it('does not take CRLF and a BOM for an edit', async () => {
    const [edited, deleted, added] = [note(1, 'One.\nTwo.\n'), note(1, 'Wrong.\n'), note(1, 'On both.\n')];
    const converted = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const { one, two, meet } = await start({
      'MEMORY.md': '- [A](a.md)\n- [B](b.md)\n',
      'a.md': edited,
      'b.md': deleted,
    });
    one.save('ann', {
      'a.md': converted(`${edited}Three.\n`),
      'b.md': converted(deleted),
      'c.md': converted(added),
    });
    two.save('ann', {
      'MEMORY.md': '- [A](a.md)\n',
      'a.md': note(1, 'First.\nTwo.\n'),
      'b.md': null,
      'c.md': added,
    });
    await meet();
    const { 'a.md': merged, ...others } = one.filesOf('ann');
    const expected = note(1, 'First.\nTwo.\nThree.\n');
    expect(merged).toBe(isSwapped ? converted(expected) : expected);
    expect(others).toEqual({ 'MEMORY.md': '- [A](a.md)\n', 'c.md': isSwapped ? converted(added) : added });
  });

  const FULL = `## Testing\n- Tests use vitest\n- Queue is SQS\n\n## Log\n${numbered(170, (number) => `- Fact ${number}`)}`;

  it('gives a fold another name for a new memory, with no conflict', async () => {
    const { one, two, meet } = await start({ 'MEMORY.md': FULL });
    await apply(one, planTidy(one.fleet()));
    two.save('ann', { 'MEMORY.md': `${FULL}- [Mocks](testing.md)\n`, 'testing.md': 'No mocks.\n' });
    await meet();
    expect([shown(one, 'testing.md'), await findingsOn(one)]).toEqual(['No mocks.\n', []]);
    expect(shown(one)?.match(/\[\w+\]\(testing.*?\)/g)).toEqual([
      '[Testing](testing-2.md)',
      '[Mocks](testing.md)',
    ]);
  });

  it.each([false, true])(
    'keeps one true line for a fold, where the other machine tidies too: %s',
    async (bothTidy) => {
      const { one, two, meet } = await start({ 'MEMORY.md': FULL });
      await apply(one, planTidy(one.fleet()));
      two.save('ann', { 'MEMORY.md': FULL.replace('vitest', 'jest').replace('- Queue is SQS\n', '') });
      if (bothTidy) await apply(two, planTidy(two.fleet()));
      await meet();
      expect(shown(one)?.match(/.*(?:test|SQS).*/gi)).toEqual(
        bothTidy
          ? ['- [Testing](testing.md) — 1 older entry: Tests use jest']
          : ['## Testing', '- Tests use jest'],
      );
      expect('testing.md' in one.filesOf('ann')).toBe(bothTidy);
    },
  );

  it("keeps what was added to a fold's line", async () => {
    const { one, two, meet } = await start({ 'MEMORY.md': FULL });
    await apply(one, planTidy(one.fleet()));
    const added = '\n  - Never reopen these.';
    one.save('ann', { 'MEMORY.md': (shown(one) as string).replace(/.*testing\.md.*/, `$&${added}`) });
    two.save('ann', { 'MEMORY.md': `${FULL}- New.\n` });
    await meet();
    expect(shown(two)).toContain(added);
  });

  it('keeps a file and a folder of one name', async () => {
    const { one, two, meet } = await start({ 'MEMORY.md': '- Plain.\n' });
    one.save('ann', { 'notes/x.md': 'In the folder.\n' });
    two.save('ann', { notes: 'A file.\n', 'MEMORY.md': '- Plain.\n- [Notes](notes)\n' });
    await meet();
    expect(one.filesOf('ann')).toEqual({
      'MEMORY.md': '- Plain.\n- [Notes](notes-2)\n',
      'notes-2': 'A file.\n',
      'notes/x.md': 'In the folder.\n',
    });
    one.save('ann', { notes: null });
    one.save('ann', { notes: 'A file again.\n' });
    await one.sync();
    await two.sync();
    expect(two.filesOf('ann')).toEqual(one.filesOf('ann'));
  });
});

it('shows two wordings of an entry on both machines, until one settles them', async () => {
  const { one, two, meet } = await pair({ 'MEMORY.md': '- Deploy on Mondays.\n- Plain.\n' });
  one.save('ann', { 'MEMORY.md': '- Deploy on Fridays.\n- Plain.\n' });
  two.save('ann', { 'MEMORY.md': '- Deploy on Wednesdays.\n- Plain.\n' });
  await meet();
  expect(shown(one)).toBe('- Deploy on Fridays.!\n- Deploy on Wednesdays.!\n- Plain.\n');
  for (const machine of [one, two]) {
    expect((await machine.sync()).notes).toMatchObject([
      { message: expect.stringMatching(/1 conflict .*MEMORY\.md:1/) },
    ]);
    expect(await findingsOn(machine)).toMatchObject([{ line: 1, agents: ['ann'] }]);
  }

  // Each deletes the version that the other keeps.
  one.save('ann', { 'MEMORY.md': '- Deploy on Fridays.\n- Plain.\n' });
  two.save('ann', { 'MEMORY.md': '- Deploy on Wednesdays.\n- Plain.\n' });
  await meet();
  expect(shown(one)).toBe('- Deploy on Fridays.!\n- Deploy on Wednesdays.!\n- Plain.\n');

  one.save('ann', { 'MEMORY.md': '- Deploy on Fridays.\n- Plain.\n' });
  two.save('ann', { 'MEMORY.md': `${two.filesOf('ann')['MEMORY.md']}- New.\n` });
  expect((await meet()).conflicts).toEqual([]);
  expect([shown(two), await findingsOn(two)]).toEqual(['- Deploy on Fridays.\n- Plain.\n- New.\n', []]);
});

it.each(['\n', '\r\n'])('merges a topic file by line, with the line ending %j', async (ending) => {
  const file = (text: string) => ({ 'a.md': text.replaceAll('\n', ending) });
  const { one, two, meet } = await pair({
    'MEMORY.md': '- [A](a.md)\n',
    ...file(note(1, 'One.\nTwo.\nThree.\n')),
  });
  one.save('ann', file(note(3, 'First.\nTwo.\nThree.\n')));
  two.save('ann', file(note(2, 'One.\nSecond.\nThree.\nFour.\n')));
  expect((await meet()).notes).toEqual([]);
  expect(one.filesOf('ann')).toEqual({
    'MEMORY.md': '- [A](a.md)\n',
    ...file(note(3, 'First.\nSecond.\nThree.\nFour.\n')),
  });
});

it('marks a line of a topic file that both changed, and keeps its frontmatter valid', async () => {
  const { one, two, meet } = await pair({
    'MEMORY.md': '- [A](a.md)\n',
    'a.md': note(1, 'When:\nMondays.\n'),
  });
  one.save('ann', { 'a.md': note(2, 'When:\nFridays.\n', 'Late') });
  two.save('ann', { 'a.md': note(3, 'When:\nWednesdays.\n', 'Early') });
  expect((await meet()).conflicts).toHaveLength(2);
  expect(shown(one, 'a.md')).toBe(
    note(
      3,
      '!\ndescription: Early\n!\ndescription: Late\n!\nWhen:\n!\nWednesdays.\n!\nFridays.\n!\n',
      'Early',
    ),
  );
  expect(await findingsOn(one)).toMatchObject([{ file: expect.stringContaining('a.md'), size: 2 }]);
});

it.each(['## Safe to run', 'Safe to run:'])(
  "keeps a topic file's new line out of the other machine's new %s",
  async (heading) => {
    const [start, line, section] = [
      '## Never run\n- make wipe\n',
      '- make drop\n',
      `\n${heading}\n- make test\n`,
    ];
    for (const additions of [
      [line, section],
      [section, line],
    ]) {
      const { one, two, meet } = await pair({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': start });
      for (const [at, machine] of [one, two].entries())
        machine.save('ann', { 'a.md': start + additions[at] });
      await meet();
      expect(shown(one, 'a.md')).toBe(start + line + section);
    }
  },
);

it('marks a conflict where one machine deletes the section of a topic file that the other adds to', async () => {
  const [safe, never] = ['## Safe\n- make test\n', '\n## Never\n- make wipe\n'];
  const { one, two, meet } = await pair({ 'MEMORY.md': '- [A](a.md)\n', 'a.md': safe + never });
  one.save('ann', { 'a.md': safe });
  two.save('ann', { 'a.md': `${safe}${never}- make nuke\n` });
  await meet();
  expect(shown(one, 'a.md')).toMatch(/^!\n\n## Never\n- make wipe\n- make nuke\n!$/m);
});

it("does not put one machine's new line under the other's new heading", async () => {
  const { one, two, meet } = await pair({ 'MEMORY.md': '- Plain.\n' });
  one.save('ann', { 'MEMORY.md': '- Plain.\n\n## Only in legacy/\n\n- Use tabs.\n' });
  two.save('ann', { 'MEMORY.md': '- Plain.\n- Never guess.\n' });
  await meet();
  expect(shown(one)).toBe('- Plain.\n- Never guess.\n\n## Only in legacy/\n\n- Use tabs.\n');
});

it('folds two indexes of 120 lines to fit, rules first', async () => {
  const { one, two, meet } = await pair({});
  one.save('ann', {
    'MEMORY.md': `- Never guess.\n${numbered(120, (number) => `- Fact ${number} of one.`)}`,
  });
  two.save('ann', {
    'MEMORY.md': `${numbered(120, (number) => `- Fact ${number} of two.`)}- Never force-push.\n`,
  });
  const { incoming } = await meet();
  expect(shown(two)?.split('\n').length).toBeLessThan(200);
  expect(shown(two)).toMatch(/Never guess.*Never force-push/s);
  expect(
    Object.values(two.filesOf('ann'))
      .join()
      .match(/^- Fact/gm),
  ).toHaveLength(240);
  expect(incoming.filter(({ change }) => change === 'went')).toEqual([]);
  for (const machine of [one, two]) expect((await machine.sync()).isUpToDate).toBe(true);
});

it('says what a tidy or a pin on another machine will change', async () => {
  const { one, two } = await pair({ 'MEMORY.md': numbered(170, (number) => `- Fact ${number}.`) });
  await apply(one, planTidy(one.fleet()));
  await one.sync();
  expect((await two.sync()).incoming).toMatchObject([
    { change: 'changed', file: 'MEMORY.md', title: expect.stringContaining('loses 52 lines') },
    { change: 'came', file: 'fact.md', title: expect.stringContaining('gains 52 lines') },
  ]);
  await apply(one, planPin(one.fleet(), 'Fact 99.'));
  await one.sync();
  expect(await planSync(two.fleet())).toMatchObject({
    summary: ['Take 1 change from the remote.'],
    incoming: [{ change: 'changed', title: 'Fact 99. (pinned)' }],
  });
});

it('calls a reworded line one change, and no move', async () => {
  const { one, two } = await pair();
  one.save('ann', { 'MEMORY.md': START['MEMORY.md'].replace('one', 'won') });
  await one.sync();
  expect((await two.sync()).incoming).toMatchObject([{ change: 'changed', title: 'A — won' }]);
});

it("carries a memory's age, also when it is moved", async () => {
  const { one, two } = await pair();
  const then = new Date('2025-03-04T05:06:07Z');
  one.save('ann', { 'old.md': 'Old.\n' });
  utimesSync(join(one.dirOf('ann'), 'old.md'), then, then);
  for (const store of ['ann', 'bob']) {
    if (store === 'bob') await apply(one, planMove(one.fleet(), 'old.md', { to: 'bob' }));
    await one.sync();
    await two.sync();
    expect(statSync(join(two.dirOf(store), 'old.md')).mtime).toEqual(then);
  }
});
