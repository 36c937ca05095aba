import { utimesSync } from 'node:fs';
import { addSession } from '@memfleet/model/testing';
import { snapshot } from '@memfleet/sandbox';
import { planSplit } from '@memfleet/split';
import { describe, expect, it } from 'vitest';
import { listMemories } from '../list.ts';
import { planPin } from '../pin.ts';
import { RECALL_OFFER } from '../recall/auto.ts';
import { numbered, project, subagent, TWO_AGENTS } from '../testing.ts';
import { planTidy } from './tidy.ts';

const INDEX = '$MEMORY/MEMORY.md';
const STANDING = [
  '- [Who the user is](profile.md) — a baker',
  '- NEVER force-push main.',
  '- Lunch is at noon. (pinned)',
];
const FULL = {
  [INDEX]: `# Memory\n\n${STANDING.join('\n')}\n${numbered(185, (number) => `- PR ${number} merged`)}`,
  '$MEMORY/profile.md': '---\nmetadata:\n  type: user\n---\nA baker.\n',
};
const linesOf = (text: string) => text.trim().split('\n');

describe.each([
  ['tidy', planTidy],
  ['split --compact', (fleet) => planSplit(fleet, { compact: true })],
] satisfies [string, (fleet: Parameters<typeof planTidy>[0]) => object][])('%s', (_, planner) => {
  it('folds the oldest of a log by its topic, and keeps the standing entries', async () => {
    const repo = project(FULL);
    await repo.apply((fleet) => planner(fleet));
    const index = linesOf(repo.read('repo'));
    expect(index.length).toBe(119);
    expect(index).toEqual(expect.arrayContaining([...STANDING, '- PR 185 merged']));
    expect(index[2]).toMatch(
      /^- \[PR merged\]\(pr-merged\.md\) — 72 older entries: PR 1 merged; PR 2 merged; /,
    );
    expect(repo.read('repo', 'pr-merged.md')).toContain(numbered(72, (number) => `- PR ${number} merged`));
    expect(planner(repo.fleet()).changes).toEqual([]);
  });
});

it('leaves an index alone until the client would ask for room', () => {
  const planFor = (lines: number) =>
    planTidy(project({ [INDEX]: numbered(lines, (number) => `- Fact ${number}`) }).fleet());
  expect([planFor(159).changes.length, planFor(160).changes.length]).toEqual([0, 2]);
});

it('goes by dates and by reads, before the order of the lines', async () => {
  const repo = project({
    [INDEX]: numbered(170, (number) => `- [Note ${number}](n${number}.md)`),
    ...Object.fromEntries(
      Array.from({ length: 170 }, (_, index) => [`$MEMORY/n${index + 1}.md`, `Text ${index}.\n`]),
    ),
    '$MEMORY/n169.md': '---\nmetadata:\n  modified: 2020-01-01T00:00:00Z\n---\n',
  });
  utimesSync(repo.path('$MEMORY/n170.md'), new Date('2021-01-01'), new Date('2021-01-01'));
  const call = { type: 'tool_use', name: 'Read', input: { file_path: repo.path('$MEMORY/n1.md') } };
  addSession(repo, '.', 'one', [
    { type: 'assistant', timestamp: new Date().toISOString(), message: { content: [call] } },
  ]);
  await repo.apply(planTidy);
  const stateOf = (id: string) =>
    listMemories(repo.fleet()).memories.find((memory) => memory.id === id)?.state;
  expect(['n1.md', 'n2.md', 'n168.md', 'n169.md', 'n170.md'].map(stateOf)).toEqual([
    'loads',
    'folded',
    'loads',
    'folded',
    'folded',
  ]);
});

it('folds standing entries only as far as it must, the pinned last, and warns', async () => {
  const repo = project({
    [INDEX]: `- Tea at four. (pinned)\n${numbered(180, (number) => `- Never touch valve ${number}.`)}`,
  });
  const { notes } = await repo.apply(planTidy);
  expect(notes).toEqual([
    { level: 'warning', message: expect.stringContaining('23 of them stop loading') },
    { level: 'info', message: RECALL_OFFER },
  ]);
  expect(linesOf(repo.read('repo')).length).toBe(159);
  expect(repo.read('repo')).toContain('Tea at four.');
  expect(planTidy(repo.fleet()).changes).toEqual([]);
});

it('brings back a rule that the first release folded away', async () => {
  const repo = project({
    [INDEX]:
      '- [Older memories, part 1](older-memories-1.md) — 2 earlier index entries; look here for what is not below\n- New.\n',
    '$MEMORY/older-memories-1.md': '- NEVER force-push main.\n- Old.\n',
  });
  await repo.apply(planTidy);
  expect(repo.read('repo')).toBe(
    '- NEVER force-push main.\n- [Older memories, part 1](older-memories-1.md) — 1 older entry: Old.\n- New.\n',
  );
});

it('adds to its folds month after month, so that their lines never fill the index', async () => {
  const repo = project({ [INDEX]: '# Memory\n' });
  for (let month = 1; month <= 12; month++) {
    const sections = numbered(30, (number) => `\n## Job ${month}.${number}\n\n- Done on day ${number}.`);
    repo.write({ [INDEX]: repo.read('repo') + sections });
    await repo.apply(planTidy);
  }
  expect(repo.filesOf('repo').length).toBeLessThan(35);
  const { stores, memories } = listMemories(repo.fleet());
  expect([stores[0]?.isFull, memories.length]).toEqual([false, 360]);
  for (const file of repo.filesOf('repo').filter((name) => name !== 'MEMORY.md'))
    expect(repo.read('repo')).toContain(`(${file})`);
});

it('moves a section whole, with its fence and its divider, behind a line that names it', async () => {
  const section = (number: number) =>
    `### Step ${number}\n\nRun this:\n\n\`\`\`sh\n# step ${number}\n\nmake ${number}\n\`\`\`\n\n---\n`;
  const repo = project({ [INDEX]: `# Notes\n\n## Release\n\n${numbered(20, section)}` });
  await repo.apply(planTidy);
  expect(repo.read('repo')).toContain('- [Release](release.md) — 11 sections: Step 1; Step 2; ');
  expect(repo.read('repo', 'release.md')).toContain(numbered(11, section).trim());
  expect(repo.read('repo')).toContain(`## Release\n\n${section(12)}`);
});

it('merges repeats, indexes orphans and repairs links, and is undone', async () => {
  const repo = project({
    [INDEX]:
      '- [A](a.md) — one\n- [B](b.md#top) — two\n- [A](a-2.md) — one\n- [Plan](docs/b.md)\n\n## X\n\n- Fast.\n- Fast.\n\n## Y\n\n- Fast.\n',
    '$MEMORY/a.md': 'See [b](b.md).\n',
    '$MEMORY/a-2.md': 'See [b](b.md).\n',
    '$MEMORY/old/b.md': 'B.\n',
    '$MEMORY/c.md': '---\nname: C\ndescription: three\n---\n',
    'docs/b.md': 'A file of the repo.\n',
  });
  const before = snapshot(repo.path('$MEMORY'));
  await repo.apply(planTidy);
  expect(repo.read('repo')).toBe(
    '- [A](a.md) — one\n- [B](old/b.md#top) — two\n- [Plan](docs/b.md)\n\n## X\n\n- Fast.\n\n## Y\n\n- Fast.\n- [C](c.md) — three\n',
  );
  expect([repo.read('repo', 'a.md'), repo.read('repo', 'a-2.md')]).toEqual(['See [b](old/b.md).\n', '']);
  await repo.undo();
  expect(snapshot(repo.path('$MEMORY'))).toEqual(before);
});

it('keeps an edit to a fold through an undo', async () => {
  const repo = project(FULL);
  await repo.apply(planTidy);
  const edited = repo
    .read('repo', 'pr-merged.md')
    .replace('PR 1 merged', 'PR 1 reverted')
    .replace('- PR 2 merged\n', '');
  repo.write({ '$MEMORY/pr-merged.md': edited });
  await repo.undo();
  const expected = FULL[INDEX].replace('PR 1 merged', 'PR 1 reverted').replace('- PR 2 merged\n', '');
  expect(linesOf(repo.read('repo')).sort()).toEqual(linesOf(expected).sort());
  expect(repo.filesOf('repo')).toEqual(['MEMORY.md', 'profile.md']);
});

it('tidies every kind of store', async () => {
  const log = numbered(210, (number) => `- Fact ${number}`);
  const repo = project({
    ...TWO_AGENTS,
    ...subagent('p', 'project'),
    ...subagent('l', 'local'),
    ...subagent('u', 'user'),
    '.claude/agent-memory/p/MEMORY.md': log,
    '.claude/agent-memory-local/l/MEMORY.md': log,
    '~/.claude/agent-memory/u/MEMORY.md': log,
    '.claude/memory/MEMORY.md': log,
    '~/m/ann/MEMORY.md': log,
    '~/m/bob/MEMORY.md': '- Short.\n',
  });
  await repo.apply((fleet) => planSplit({ ...fleet, selected: fleet.agents.slice(2) }, { mainOnly: true }));
  repo.write({
    '~/m/bob/MEMORY.md': numbered(210, (number) => `- Fact ${number} ${'of some length '.repeat(6)}`),
  });
  const { stores } = await repo.apply(planTidy);
  const tidied = stores
    .filter(({ before, after }) => before.isFull && !after.isFull)
    .map(({ before }) => before.name);
  expect(tidied.sort()).toEqual(['ann', 'bob', 'l', 'p', 'team', 'u']);
  expect(listMemories(repo.fleet()).memories.filter(({ state }) => state === 'cut')).toEqual([]);
});

it.each([
  '- Testing: [CI](ci.md) · [who the user is](user_role.md)',
  '## User Preferences & Workflow\n- likes small changes',
  '## Feedback from the user\n- shorter commit messages',
  '- Use `focus-visible` not `focus`',
  'Never deploy on Fridays. The runbooks:\n- [CI](ci.md)',
])('folds plain entries before %j', async (text) => {
  const repo = project({
    [INDEX]: `${text}\n\n## Log\n${numbered(170, (number) => `- Fact ${number}`)}`,
    '$MEMORY/ci.md': 'CI.\n',
    '$MEMORY/user_role.md': 'A baker.\n',
  });
  utimesSync(repo.path('$MEMORY/ci.md'), 1, 1);
  await repo.apply(planTidy);
  expect(repo.read('repo')).toContain(text);
});

it.each([planTidy, (fleet: Parameters<typeof planTidy>[0]) => planPin(fleet, 'tools.md')])(
  'leaves a folded entry folded once the agent has written a new one for its file',
  async (planner) => {
    const repo = project({
      [INDEX]: `- [Tools](tools.md) — npm\n${numbered(170, (number) => `- Fact ${number}`)}`,
      '$MEMORY/tools.md': 'npm.\n',
    });
    utimesSync(repo.path('$MEMORY/tools.md'), 1, 1);
    await repo.apply(planTidy);
    repo.write({
      [INDEX]: `${repo.read('repo')}- [Tools](tools.md) — pnpm\n`,
      '$MEMORY/tools.md': '---\ntype: feedback\n---\npnpm.\n',
    });
    await repo.apply((fleet) => planner(fleet));
    expect(repo.read('repo').match(/— p?npm/g)).toEqual(['— pnpm']);
  },
);

it.each([
  '## Staging\n- [Reset](reset.md)\n\n## Never run on prod\n- [Reset](reset.md)\n',
  '- [Reset](reset.md)\n- [Old reset](archive/reset.md) — do not follow\n',
])('takes no link in %j for a repeat or for a moved file', (index) => {
  expect(planTidy(project({ [INDEX]: index, '$MEMORY/reset.md': 'make reset\n' }).fleet()).changes).toEqual(
    [],
  );
});
