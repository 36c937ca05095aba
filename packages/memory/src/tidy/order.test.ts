import type { Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { listMemories } from '../list.ts';
import { numbered, project } from '../testing.ts';
import { planTidy } from './tidy.ts';

const INDEX = '$MEMORY/MEMORY.md';
const note = (type: string, modified: string) =>
  `---\nmetadata:\n  type: ${type}\n  modified: ${modified}\n---\nText.\n`;
const notes = (count: number, type: string, modified: string): Tree =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`$MEMORY/n${at + 1}.md`, note(type, modified)]),
  );
const linesFor = (count: number) => numbered(count, (number) => `- [Note ${number}](n${number}.md)`);
const infoOf = (repo: ReturnType<typeof project>, start: string) =>
  listMemories(repo.fleet()).memories.find(({ title }) => title.startsWith(start));

it.each<[string, string, string | null]>([
  ['Count — 60 checks is NOT a drift', 'project', null],
  ['Count — 60 checks is NOT a drift', '', null],
  ['Parser — it never logs the text', 'project', null],
  ['Parser — never log the text', 'project', 'rule'],
  ['Do NOT push on Fridays', '', 'rule'],
  ['Old way — SUPERSEDED, do not use; history only', 'feedback', null],
  ['The v1 API is superseded, so never call it', '', 'rule'],
])('takes "%s" of type %j for %s', (text, type, standing) => {
  const repo = project({ [INDEX]: `- ${text} [x](a.md)\n`, '$MEMORY/a.md': note(type, '2026-01-01') });
  expect(listMemories(repo.fleet()).memories).toMatchObject([{ standing }]);
});

it('folds finished logs and superseded notes before older ones that still hold', async () => {
  const done = ['Round 4 closed — all green', 'Port fix — APPROVED', 'Plan A — superseded by plan B'];
  const repo = project({
    ...notes(150, 'project', '2026-01-01'),
    ...Object.fromEntries(
      [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((at) => [`$MEMORY/d${at}.md`, note('project', `2026-02-1${at}`)]),
    ),
    [INDEX]:
      linesFor(150) +
      numbered(
        10,
        (number) =>
          `- [${done[number - 1] ?? (number === 4 ? 'Lock is not yet fixed' : `Open ${number}`)}](d${number - 1}.md)`,
      ),
  });
  await repo.apply(planTidy);
  expect([...done, 'Lock', 'Note 150'].map((title) => infoOf(repo, title)?.state)).toEqual([
    'folded',
    'folded',
    'folded',
    'loads',
    'loads',
  ]);
});

it.each([
  ['with a file', '- [Fresh](fresh.md)\n'],
  ['with none', '- Fresh.\n'],
])('keeps a new memory %s, and leaves room, where feedback fills the index', async (_, line) => {
  const repo = project({ ...notes(170, 'feedback', '2026-01-01'), [INDEX]: linesFor(170) + line });
  if (line.includes('](')) repo.write({ '$MEMORY/fresh.md': note('project', new Date().toISOString()) });
  const { stores } = await repo.apply(planTidy);
  expect([
    infoOf(repo, 'Fresh')?.state,
    listMemories(repo.fleet()).memories.find(({ id }) => id === 'n1.md')?.state,
    stores[0]?.after.lines,
  ]).toEqual(['loads', 'folded', 139]);
});

it.each([
  '# Title\n# Alias: Tess\n# Portrait: a.png\n\n',
  '# Title\r\n\r\n# Alias: Tess\r\n\r\n# Portrait: a.png\r\n\r\n',
])('keeps the head %j, and names folds for their content', async (head) => {
  const repo = project({ [INDEX]: head + numbered(180, (number) => `- Parcel ${number} weighs much.`) });
  await repo.apply(planTidy);
  expect(repo.read('repo').startsWith(`${head}- [Parcel weighs much](parcel-weighs-much.md) — `)).toBe(true);
  expect(repo.filesOf('repo')).toEqual(['MEMORY.md', 'parcel-weighs-much.md']);
  await repo.undo();
  expect(repo.read('repo').startsWith(`${head}- Parcel 1 `)).toBe(true);
});

it('keeps a title over sections of the same level, and the sentence that says what the index is', async () => {
  const parcels = numbered(180, (number) => `- Parcel ${number}.`);
  const [sections, intro] = [
    `# Title\n\n# Parcels\n\n${parcels}\n# Vans\n\n- Red.\n`,
    `# Title\n\nWhat the depot knows.\n\n${parcels}`,
  ].map((text) => project({ [INDEX]: text }));
  for (const repo of [sections, intro]) await repo?.apply(planTidy);
  expect(sections?.read('repo')).toMatch(/^# Title\n\n- \[Parcels\]\(parcels\.md\)/);
  expect(intro?.read('repo')).toContain('\nWhat the depot knows.\n');
});

it.each(['\n', '\r\n'])('keeps a rule loaded that is a sub-item, with %j', async (ending) => {
  const index = `- Backups\n  - Never delete a snapshot\n  - nightly\n${numbered(200, (number) => `- Fact ${number}`)}`;
  const repo = project({ [INDEX]: index.replaceAll('\n', ending) });
  await repo.apply(planTidy);
  expect(infoOf(repo, 'Backups')).toMatchObject({
    title: 'Backups Never delete a snapshot nightly',
    standing: 'rule',
    state: 'loads',
  });
});
