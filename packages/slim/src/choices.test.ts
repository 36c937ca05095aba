import { fleetIn } from '@memfleet/model/testing';
import { describe, expect, it } from 'vitest';
import { BULK, DELEGATION, definition, messagesOf, RULE, STEERING, team } from './briefs/testing.ts';
import { parseSlimPlanFile, slimPlanFileText } from './plan-file.ts';
import { section } from './testing.ts';
import { lapsedChoicesOf } from './upkeep.ts';

const NAMES = ['builder', 'general-purpose', 'reviewer'];
const NOTE = 'The logo is green.';
const LOGO = `${section('Logo', NOTE)}### Shades\n\nThere are two.\n\n`;
const withLogo = (comment = '') => team({ 'CLAUDE.md': `${BULK}${comment}${LOGO}${DELEGATION}` });
const readersOf = (repo: ReturnType<typeof team>, text: string) =>
  NAMES.filter((name) => repo.subagent(name).includes(text));

it.each([
  ['for reviewer, builder', 'reviewer,builder', ['builder', 'reviewer']],
  ['main', 'main', []],
  ['keep', 'keep', NAMES],
])('gives a section and its subsections to those that "%s" names', async (comment, place, readers) => {
  const [byComment, byFlag] = [withLogo(`<!-- memfleet:${comment} -->\n`), withLogo()];
  await Promise.all([byComment.slim(), byFlag.slim({ to: { Logo: place } })]);
  for (const repo of [byComment, byFlag]) {
    expect([readersOf(repo, NOTE), readersOf(repo, 'There are two.')]).toEqual([readers, readers]);
    expect(repo.main()).toContain(NOTE);
    expect(repo.plan().changes).toEqual([]);
  }
});

it('changes one cell at a time, and takes a choice back', async () => {
  const repo = withLogo();
  await repo.slim({ to: { Delegation: '+reviewer', Logo: '-builder' } });
  await repo.slim({ to: { Logo: '-reviewer' } });
  expect([readersOf(repo, STEERING), readersOf(repo, NOTE)]).toEqual([['reviewer'], ['general-purpose']]);
  await repo.slim({ to: { Delegation: 'auto', Logo: 'auto' } });
  expect([readersOf(repo, STEERING), readersOf(repo, NOTE)]).toEqual([[], NAMES]);
  expect(repo.read('.claude/memfleet/slim.json')).toBeUndefined();
});

it('gives the section where a comment and a flag disagree', async () => {
  const repo = withLogo('<!-- memfleet:for reviewer -->\n');
  await repo.slim({ to: { Logo: 'builder' } });
  expect(readersOf(repo, NOTE)).toEqual(['builder', 'reviewer']);
});

it('takes a cited section from a subagent only where the choice names it', async () => {
  const repo = withLogo();
  repo.write(definition('builder', { prompt: 'See the "Logo" section.' }));
  expect(messagesOf(await repo.slim({ to: { Logo: 'main' } }))).toContain('whose definition cites it');
  expect(readersOf(repo, NOTE)).toEqual(['builder']);
  await repo.slim({ to: { Logo: '-builder' } });
  expect(readersOf(repo, NOTE)).toEqual([]);
});

it('warns of a choice that takes a hard rule away', () => {
  expect(messagesOf(team().plan({ to: { Rules: 'reviewer' } }))).toMatch(
    /may hold a hard rule.*CLAUDE.md#Rules/,
  );
});

it('gives an omitted subagent every section with a rule, in any wording, and what is marked to keep', async () => {
  const rules = ['No force pushes to main.', 'Only use pnpm here.', 'The port is 9000.'];
  const repo = team({
    'CLAUDE.md':
      BULK +
      section('A', rules[0]) +
      section('B', rules[1]) +
      section('C', `<!-- memfleet:keep -->\n${rules[2]}`),
  });
  await repo.slim({ omit: ['builder'] });
  const given = repo.subagent('builder');
  expect([RULE, ...rules].filter((rule) => !given.includes(rule))).toEqual([]);
  expect(given).not.toContain('parcel');
});

it.each(['###', '##'])(
  'gives an omitted subagent the exception under %s, and --all takes --omit back',
  async (hashes) => {
    const rule = `## Formatter\n\nNever run it.\n\n${hashes} Exception\n\nNew files may be formatted.`;
    const repo = team({ 'CLAUDE.md': BULK + rule });
    await repo.slim({ omit: ['builder'] });
    expect(repo.subagent('builder')).toContain(rule);
    await repo.slim({ all: true });
    expect(repo.subagent('builder')).toContain(BULK);
  },
);

it.each([
  [{ Lgo: 'main' }, 'no section is named "Lgo"'],
  [{ Logo: 'reviwer' }, 'no subagent has that name'],
])('refuses %j', (to, message) => {
  expect(() => withLogo().plan({ to })).toThrow(message);
});

describe('a choice that lapses is reported, and costs no text', () => {
  const lapses = (repo: ReturnType<typeof team>) =>
    lapsedChoicesOf(fleetIn(repo)).map(({ message }) => message);

  it('after its heading is renamed', async () => {
    const repo = team();
    await repo.slim({ keep: ['Delegation'] });
    repo.write({ 'CLAUDE.md': BULK + section('Orchestration', STEERING) });
    expect(lapses(repo)).toEqual([expect.stringContaining('"Delegation=keep" names no section any more')]);
    expect(messagesOf(repo.plan())).toContain('names no section any more');
  });

  it.each([
    ['<!-- memfleet:for reviwer -->\n', 'no subagent has that name'],
    ['<!-- memfleet:mian -->\n', 'names mian'],
    ['<!-- memfleet:for -->\n', 'names no subagent'],
    ['<!-- memfleet:main -->\nA line.\n\n', 'stands before no heading'],
  ])('with %j', async (comment, message) => {
    const repo = withLogo(comment);
    await repo.slim();
    expect(lapses(repo)).toEqual([expect.stringContaining(message)]);
    expect(readersOf(repo, NOTE)).toEqual(NAMES);
  });
});

describe('a plan file', () => {
  const fileOf = (repo: ReturnType<typeof team>, change = (text: string) => text) =>
    parseSlimPlanFile('plan.json', change(slimPlanFileText(repo.plan())));

  it('records nothing if it was not edited', () => {
    const repo = withLogo();
    expect(repo.plan({ judged: fileOf(repo) }).changes).toEqual(repo.plan().changes);
  });

  it('sets who gets each section, for later runs too', async () => {
    const repo = withLogo();
    const judged = fileOf(repo, (text) =>
      text.replace(/(#Logo.*?"place": ")keep/g, '$1reviewer').replace('"main"', '"builder"'),
    );
    await repo.slim({ judged });
    expect([readersOf(repo, NOTE), readersOf(repo, STEERING)]).toEqual([['reviewer'], ['builder']]);
    expect([repo.plan().changes, repo.plan({ judged }).changes]).toEqual([[], []]);
  });

  it('of format 1 takes no hard rule away, as that format promised', async () => {
    const repo = withLogo();
    const sections = ['Rules', 'Logo > Shades'].map((name) => ({ id: `CLAUDE.md#${name}`, place: 'main' }));
    await repo.slim({ judged: { version: 1, sections } });
    expect([readersOf(repo, RULE), readersOf(repo, 'There are two.')]).toEqual([NAMES, []]);
  });
});
