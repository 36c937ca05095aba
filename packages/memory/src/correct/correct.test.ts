import { snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import type { TidyAction } from '../doubts/plan-file.ts';
import { recallMemories } from '../recall/recall.ts';
import { searchMemories } from '../search/search.ts';
import { numbered, project } from '../testing.ts';
import { planTidy } from '../tidy/tidy.ts';
import { editableOf, planEdit } from './edit.ts';
import { planForget } from './forget.ts';

const STORE = {
  '$MEMORY/MEMORY.md':
    '- [Deploys](deploys.md) — we deploy on Mondays\n- [Releases](releases.md) — tagged\n- Tea at four. (pinned)\n- Use tabs.\n',
  '$MEMORY/deploys.md':
    '---\nname: Deploys\ndescription: Deploy day is Mondays\n---\nWe deploy on Mondays. Ask the duty engineer first.\n',
  '$MEMORY/releases.md': 'Each is tagged. See [deploys](deploys.md).\n',
};

describe('forget', () => {
  it('takes a file and its line, names what links to it, and is undone', async () => {
    const repo = project(STORE);
    const before = snapshot(repo.path('$MEMORY'));
    const { notes } = await repo.apply((fleet) => planForget(fleet, 'deploys.md'));
    expect([repo.filesOf('repo'), repo.read('repo').includes('Mondays')]).toEqual([
      ['MEMORY.md', 'releases.md'],
      false,
    ]);
    expect(searchMemories(repo.fleet(), 'Mondays').hits).toEqual([]);
    expect(notes[0]?.message).toContain('still link to what is forgotten: releases.md');
    await repo.undo();
    expect(snapshot(repo.path('$MEMORY'))).toEqual(before);
  });

  it('takes a folded entry out of its fold, and out of the line that quotes it', async () => {
    const repo = project({
      '$MEMORY/MEMORY.md': `- Zebras bite.\n${numbered(180, (number) => `- ${number}`)}`,
    });
    await repo.apply(planTidy);
    expect(repo.read('repo')).toContain('Zebras');
    await repo.apply((fleet) => planForget(fleet, '*Zebras*'));
    expect(
      repo
        .filesOf('repo')
        .map((file) => repo.read('repo', file))
        .join(),
    ).not.toContain('Zebras');
  });

  it.each(['(see deploys.md)', '(see [why](deploys.md))', '[[deploys]]'])(
    'leaves a rule that only refers to the file, as %s',
    async (reference) => {
      const rule = `- Never force-push ${reference}\n`;
      const repo = project({ ...STORE, '$MEMORY/MEMORY.md': `- [Deploys](deploys.md)\n${rule}` });
      await repo.apply((fleet) => planForget(fleet, 'deploys.md'));
      expect(repo.read('repo')).toBe(rule);
    },
  );

  it('gives a line to a file that only the forgotten memory led to', async () => {
    const repo = project({ ...STORE, '$MEMORY/MEMORY.md': '- [Releases](releases.md)\n' });
    await repo.apply((fleet) => planForget(fleet, 'releases.md'));
    expect(repo.read('repo')).toBe('- [Deploys](deploys.md) — Deploy day is Mondays\n');
  });

  it('takes an unsorted copy too', async () => {
    const repo = project({
      ...STORE,
      '$MEMORY/unsorted/MEMORY.md': '- [Deploys](deploys.md)\n',
      '$MEMORY/unsorted/deploys.md': 'On Mondays.\n',
    });
    await repo.apply((fleet) => planForget(fleet, 'deploys.md'));
    expect(searchMemories(repo.fleet(), 'Mondays').hits).toEqual([]);
  });
});

describe('edit', () => {
  const edit = (repo: ReturnType<typeof project>, glob: string, change: (text: string) => string) =>
    repo.apply((fleet) => {
      const before = editableOf(fleet, glob).text;
      return planEdit(fleet, glob, { before, after: change(before) });
    });

  it.each<[string, string, string, string]>([
    ['a fact', 'on Mondays.', 'on Tuesdays.', '- [Deploys](deploys.md) — We deploy on Tuesdays.'],
    ['a negation', 'We deploy', 'We never deploy', '- [Deploys](deploys.md) — We never deploy on Mondays.'],
    [
      'the description',
      'day is Mondays',
      'early in the week',
      '- [Deploys](deploys.md) — Deploy early in the week',
    ],
    ['the name', 'name: Deploys', 'name: Roll-outs', '- [Roll-outs](deploys.md) — we deploy on Mondays'],
    [
      'another sentence',
      'duty engineer',
      'release manager',
      '- [Deploys](deploys.md) — we deploy on Mondays',
    ],
  ])('keeps the line true after a change to %s', async (_, old, fresh, line) => {
    const repo = project(STORE);
    await edit(repo, 'deploys.md', (text) => text.replace(old, fresh));
    expect(repo.read('repo').split('\n')[0]).toBe(line);
    expect(repo.read('repo', 'deploys.md')).toContain(fresh);
  });

  it('leaves the old fact in no title or description, and keeps a pin and CRLF', async () => {
    const repo = project({
      ...STORE,
      '$MEMORY/MEMORY.md': '- [Deploys on Mondays](deploys.md) — at ten (pinned)\r\n- Use tabs.\r\n',
    });
    await edit(repo, 'deploys.md', (text) => text.replace('on Mondays', 'on Tuesdays'));
    expect(repo.read('repo')).toBe(
      '- [We deploy on Tuesdays.](deploys.md) — at ten (pinned)\r\n- Use tabs.\r\n',
    );
    expect(repo.read('repo', 'deploys.md')).not.toContain('Mondays');
  });

  it.each([
    ['we deploy on Mondays\n  - Never on a holiday', 'We deploy on Tuesdays.\n  - Never on a holiday'],
    ['we deploy on Mondays; never on a holiday', 'We deploy on Tuesdays; never on a holiday'],
    ['we deploy on Mondays. Rollbacks take ten minutes', 'We deploy on Tuesdays; Rollbacks take ten minutes'],
  ])('keeps what only the entry says, in %j', async (summary, corrected) => {
    const repo = project({ ...STORE, '$MEMORY/MEMORY.md': `- [Deploys](deploys.md) — ${summary}\n` });
    await edit(repo, 'deploys.md', (text) => text.replace('on Mondays', 'on Tuesdays'));
    expect(repo.read('repo')).toBe(`- [Deploys](deploys.md) — ${corrected}\n`);
  });

  it('keeps a short clause beside a new description', async () => {
    const repo = project({
      ...STORE,
      '$MEMORY/MEMORY.md': '- [Deploys](deploys.md) — on Mondays; call Dana\n',
    });
    await edit(repo, 'deploys.md', (text) => text.replaceAll('Mondays', 'Tuesdays'));
    expect(repo.read('repo')).toBe('- [Deploys](deploys.md) — Deploy day is Tuesdays; call Dana\n');
  });

  it('warns, and leaves a summary whose old fact it cannot take out alone', async () => {
    const index = '- [Deploys](deploys.md) — on Mondays, but never on a holiday\n';
    const note = '---\ndescription: Mondays, and never without a backup\n---\nWe deploy on Mondays.\n';
    const repo = project({ '$MEMORY/MEMORY.md': index, '$MEMORY/deploys.md': note });
    const change = (text: string) => text.replace('on Mondays', 'on Tuesdays');
    const { notes } = await edit(repo, 'deploys.md', change);
    expect([repo.read('repo'), repo.read('repo', 'deploys.md')]).toEqual([index, change(note)]);
    expect(notes.map(({ message }) => /^Check that (the description|its entry)/.exec(message)?.[1])).toEqual([
      'the description',
      'its entry',
    ]);
  });

  it.each([
    ['deploy on Mondays, never on Fridays', 'Deploy on Mondays. Never deploy on Fridays.', 'Mondays'],
    ['deploy on Mondays, never on Fridays', 'Deploy on Mondays.', 'Mondays'],
    ['周一部署，不要在周五部署', '我们在周一部署。不要在周五部署。', '周一'],
    [
      'integration tests must hit a real database',
      'Integration tests must hit a real database. Use the docker database for integration tests.',
      'docker',
    ],
  ])('does not replace %j with one sentence of %j', async (summary, body, word) => {
    const index = `- [Rule](rule.md) — ${summary}\n`;
    const head = `---\ndescription: ${summary}\n---\n`;
    const repo = project({ '$MEMORY/MEMORY.md': index, '$MEMORY/rule.md': head + body });
    const after = head + body.replace(word, 'other');
    const { notes } = await edit(repo, 'rule.md', () => after);
    expect([repo.read('repo'), repo.read('repo', 'rule.md')]).toEqual([index, after]);
    expect(notes.at(-1)?.message).toMatch(/^Check that its entry/);
  });

  it('keeps a rule that the old description did not have', async () => {
    const repo = project({
      '$MEMORY/MEMORY.md': '- [Deploys](deploys.md) — on Mondays; never on Fridays\n',
      '$MEMORY/deploys.md': `${STORE['$MEMORY/deploys.md']}Never deploy on Fridays.\n`,
    });
    await edit(repo, 'deploys.md', (text) => text.replaceAll('Mondays', 'Tuesdays'));
    expect(repo.read('repo')).toBe('- [Deploys](deploys.md) — Deploy day is Tuesdays; never on Fridays\n');
  });

  it('cuts no exception off a long sentence', async () => {
    const repo = project(STORE);
    const sentence = `We deploy on Tuesdays ${'and so on '.repeat(15)}but never on a holiday.`;
    await edit(repo, 'deploys.md', (text) => text.replace('We deploy on Mondays.', sentence));
    expect(repo.read('repo').split('\n')[0]).toBe(`- [Deploys](deploys.md) — ${sentence}`);
  });

  it('puts no long script in the index or the description', async () => {
    const index = '- [Deploys](deploys.md) — deploy on staging\n';
    const script = 'run step --flag value\n'.repeat(40);
    const note = `---\ndescription: deploy on staging\n---\nDeploy on staging:\n~~~sh\n${script}~~~\n`;
    const repo = project({ '$MEMORY/MEMORY.md': index, '$MEMORY/deploys.md': note });
    const after = note.replace('staging:', 'prod:');
    const { notes } = await edit(repo, 'deploys.md', () => after);
    expect([repo.read('repo'), repo.read('repo', 'deploys.md')]).toEqual([index, after]);
    expect(notes.at(-1)?.message).toMatch(/^Check that its entry/);
  });

  it('puts no half sentence in a title', async () => {
    const index = '- [Deploys on Mondays](deploys.md)\n';
    const repo = project({ ...STORE, '$MEMORY/MEMORY.md': index });
    const rest = `on Tuesdays ${'and so on '.repeat(8)}no longer`;
    const { notes } = await edit(repo, 'deploys.md', (text) => text.replace('on Mondays', rest));
    expect([repo.read('repo'), notes.at(-1)?.message]).toEqual([index, expect.stringMatching(/^Check that/)]);
  });

  it('corrects a folded entry where it is', async () => {
    const repo = project({
      '$MEMORY/MEMORY.md': `- Zebras bite.\n${numbered(180, (number) => `- ${number}`)}`,
    });
    await repo.apply(planTidy);
    await edit(repo, '*Zebras*', () => '- Zebras kick.\n');
    expect(repo.read('repo')).toMatch(/older entries: Zebras kick\./);
    expect(recallMemories(repo.fleet(), 'do zebras kick').memories).toMatchObject([{ text: 'Zebras kick.' }]);
  });

  it('refuses several memories, an empty text, and a text that changed meanwhile', () => {
    const fleet = project(STORE).fleet();
    const before = editableOf(fleet, 'deploys.md').text;
    expect(() => editableOf(fleet, '*.md')).toThrow('more than one memory matches');
    expect(() => planEdit(fleet, 'deploys.md', { before, after: '\n' })).toThrow('the text is empty');
    expect(() => planEdit(fleet, 'deploys.md', { before: 'Older.', after: 'x' })).toThrow(
      'has changed since',
    );
  });
});

describe("an action in tidy's plan file", () => {
  const act = (repo: ReturnType<typeof project>, action: Omit<TidyAction, 'store'>) =>
    repo.apply((fleet) =>
      planTidy(fleet, { verdicts: { doubts: [], actions: [{ store: 'repo', ...action }] } }),
    );

  it.each<[Omit<TidyAction, 'store'>, string, RegExp]>([
    [{ do: 'forget', memory: 'deploys.md' }, 'MEMORY.md', /^- \[Releases/],
    [{ do: 'pin', memory: 'deploys.md' }, 'MEMORY.md', /Mondays \(pinned\)/],
    [{ do: 'supersede', memory: 'deploys.md', with: 'releases.md' }, 'set-aside.md', /^- \[Deploys/],
    [
      { do: 'merge', memory: 'deploys.md', with: 'releases.md' },
      'releases.md',
      /\(releases\.md\)\.\n\n## Deploys — we deploy on Mondays\n\nDeploy day is Mondays\n\nWe deploy on Mondays\. Ask/,
    ],
  ])('does %j, and is undone', async (action, file, text) => {
    const repo = project(STORE);
    const before = snapshot(repo.path('$MEMORY'));
    await act(repo, action);
    expect(repo.read('repo', file)).toMatch(text);
    expect(recallMemories(repo.fleet(), 'ask the duty engineer').memories).toEqual([]);
    await repo.undo();
    expect(snapshot(repo.path('$MEMORY'))).toEqual(before);
  });

  it('leaves no orphan for a second run', async () => {
    const repo = project({ ...STORE, '$MEMORY/MEMORY.md': '- [Releases](releases.md)\n' });
    await act(repo, { do: 'forget', memory: 'releases.md' });
    expect(repo.read('repo')).toBe('- [Deploys](deploys.md) — Deploy day is Mondays\n');
    expect(planTidy(repo.fleet()).changes).toEqual([]);
  });

  it.each<[Omit<TidyAction, 'store'>, string]>([
    [{ do: 'forget', memory: '*' }, 'has no memory with the id "*"'],
    [{ do: 'forget', memory: '../../x.md' }, 'has no memory with the id'],
    [{ do: 'forget', memory: 'tea.md' }, 'the user has pinned it'],
    [{ do: 'merge', memory: 'deploys.md' }, '"with" must name another memory'],
    [{ do: 'merge', memory: 'rule.md', with: 'deploys.md' }, 'Merge the other way'],
  ])('refuses %j', async (action, cause) => {
    const index = `${STORE['$MEMORY/MEMORY.md']}- [Tea](tea.md) (pinned)\n- [Never push](rule.md)\n`;
    const repo = project({
      ...STORE,
      '$MEMORY/MEMORY.md': index,
      '$MEMORY/tea.md': 'Tea.\n',
      '$MEMORY/rule.md': 'No.\n',
    });
    await expect(act(repo, action)).rejects.toThrow(cause);
  });
});
