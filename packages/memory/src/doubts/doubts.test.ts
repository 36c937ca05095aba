import type { Tree } from '@memfleet/sandbox';
import { planSplit } from '@memfleet/split';
import { describe, expect, it } from 'vitest';
import { listMemories } from '../list.ts';
import { planShare } from '../move.ts';
import { project, TWO_AGENTS } from '../testing.ts';
import { planTidy } from '../tidy/tidy.ts';
import { parseTidyPlanFile, tidyPlanFileText } from './plan-file.ts';

const AROUND = {
  'CLAUDE.md': '# Project\n\n- Run the linter before every commit.\n',
  'src/here.ts': '',
  '.gitignore': 'src/built.js\n',
  '$MEMORY/note.md': 'The parser is in `src/parser.ts`.\n',
};

it.each<[string, string[]]>([
  ['- Retry a failed upload 3 times.\n- Retry a failed upload 5 times.', ['conflict']],
  ["- Deploy the site on Fridays.\n- Don't deploy the site on Fridays.", ['conflict']],
  ['- 周五可以部署网站\n- 周五不可以部署网站', ['conflict']],
  ['- Backups of the database run at night.\n- The database backups run late at night.', ['near-repeat']],
  ['- Run the linter before each commit.', ['covered']],
  ['- Parsing is in `src/old.ts`.', ['gone-file']],
  ['- [Parser](note.md) — where it is', ['gone-file']],
  ['- Ticket #1 was merged upstream.\n- Ticket #2 was merged upstream.', []],
  ['- Round 1 went well enough.\n- Round 2 went well enough.\n- Round 3 was a mess.', []],
  ['## A\n\n- The port to use is 80.\n\n## B\n\n- The port to use is 81.', []],
  ['- **Video**: a store in the grid module\n- **Pane**: a store in the grid module', []],
  ['- `src/old.ts` was deleted.\n- See src/here.ts, src/built.js and other/lib.ts.', []],
  ['- **Proposed** file: `src/new.ts`', []],
  ['## Planned\n\n- `src/new.ts`', []],
  ['- The dialog says "Saved to src/new.ts" or “Open src/a.ts now”.', []],
  ['- The entry point is "src/old.ts".', ['gone-file']],
  ['- Load test: not yet run\n- Load test results: 40 requests a second', ['superseded']],
  ['- The cache bug is closed.\n- The cache bug is still open.', ['superseded']],
  ['- Audit; BUG-7/8 remain open\n- BUG-8 was fixed on Monday', ['superseded']],
  ['- BUG-8 closed 2026-03-02\n- Audit of 2026-03-01; BUG-8 is open', ['superseded']],
  ['- BUG-8 was fixed on Monday\n- Audit; the rest of BUG-8 is open', []],
  ['- Audit; BUG-8 is open\n- BUG-8 is only partly fixed', []],
  ['- Trial 2: not yet run\n- Trial 1 results: 40 requests a second', []],
  ['- The `--fast` flag was renamed to `--quick`.\n- Pass --fast in CI.', ['renamed']],
  ['- Rename: OLD_HOST → API_HOST\n- Set `OLD_HOST` first.\n- Leave OLD_HOST_LIST empty.', ['renamed']],
  ['- Never rename --fast to --quick.\n- Pass --fast in CI.', []],
  ['- Use pnpm, not npm.\n- Prefer npm over pnpm.', ['conflict']],
  ['- Use pnpm, not npm.\n- Prefer pnpm over npm.', []],
])('doubts %j: %j', (index, kinds) => {
  const repo = project({
    ...AROUND,
    '$MEMORY/MEMORY.md': `${index}\n${index.includes('note.md') ? '' : '\nSee note.md.\n'}`,
  });
  expect(planTidy(repo.fleet()).doubts.map(({ kind }) => kind)).toEqual(kinds);
});

it('sets aside what is dropped, asks no more about what is kept, and passes over a stale verdict', async () => {
  const repo = project({
    ...AROUND,
    '$MEMORY/MEMORY.md':
      '- Retry a failed upload 3 times.\r\n- Retry a failed upload 5 times.\r\n- [Parser](note.md)\r\n',
  });
  const answers = ['drop', 'keep', 'keep'];
  const text = tidyPlanFileText(planTidy(repo.fleet()).doubts).replace(
    /"verdict": null/g,
    () => `"verdict": "${answers.shift()}"`,
  );
  const verdicts = parseTidyPlanFile('plan.json', text);
  expect((await repo.apply((fleet) => planTidy(fleet, { verdicts }))).doubts).toEqual([]);
  expect(repo.read('repo', 'set-aside.md')).toBe('- Retry a failed upload 3 times.\n');
  expect(listMemories(repo.fleet()).memories.map(({ title }) => title)).toEqual([
    'Retry a failed upload 5 times.',
    'Parser',
  ]);
  expect(planTidy(repo.fleet(), { verdicts })).toMatchObject({
    changes: [],
    notes: [{ message: expect.stringContaining('2 verdicts are passed over') }],
  });
});

const note = (body: string, name = 'note') => `---\nname: ${name}\n---\n${body}\n`;
const FACT = 'The staging database is reset each night at two.';
const reasonsIn = (repo: ReturnType<typeof project>) =>
  planTidy(repo.fleet()).doubts.map(({ store, kind, reason }) => `${store} ${kind}: ${reason}`);

it.each<[string, string, string, string, string[]]>([
  [
    'deploy on Fridays',
    'never deploy on Fridays',
    'A.',
    'B.',
    ['conflict: "One" (a.md) and "Two" (b.md) say opposite things'],
  ],
  ['listens on port 80', 'listens on port 81', 'A.', 'B.', []],
  ['resets', 'staging', FACT, FACT, ['same-text: "One" (a.md) and "Two" (b.md) have the same text']],
  ['resets', 'staging', 'To do.', 'To do.', []],
  ['old', 'new', 'A.', 'This supersedes [[a]].', ['superseded: "Two" (b.md) is said to replace it']],
  ['old', 'new', '**Superseded by [it](b.md)**', 'B.', ['superseded: "Two" (b.md) is said to replace it']],
  ['old', 'new', 'The last step is superseded by [[b]].', 'B.', []],
  ['old', 'new', '**Proposed files**\n\n- `src/x.ts`\n\n- `src/y.ts`', 'B.', []],
  [
    'old',
    'new',
    'See src/old/here.ts.',
    'B.',
    ['gone-file: it names src/old/here.ts (perhaps moved to src/here.ts), which is not in the repo'],
  ],
])('doubts topic files: %j and %j, with %j and %j', (first, second, a, b, reasons) => {
  const repo = project({
    'src/here.ts': '',
    '$MEMORY/MEMORY.md': `- [One](a.md) — ${first}\n- [Two](b.md) — ${second}\n`,
    '$MEMORY/a.md': note(a, 'a'),
    '$MEMORY/b.md': note(b, 'b'),
  });
  expect(reasonsIn(repo)).toEqual(reasons.map((reason) => `repo ${reason}`));
});

it.each([
  ['## Staging', '## Production'],
  ['**Staging**', '**Production**'],
])('drops an entry under %s, and leaves the same words under %s', async (first, second) => {
  const [three, five] = [3, 5].map((times) => `- Retry a failed upload ${times} times.\n`);
  const repo = project({ '$MEMORY/MEMORY.md': `${first}\n${three}${five}\n${second}\n${three}` });
  const doubts = planTidy(repo.fleet()).doubts.map((doubt) => ({
    ...doubt,
    entries: doubt.entries.map(({ text }) => ({ verdict: text.includes('3') ? ('drop' as const) : null })),
  }));
  await repo.apply((fleet) => planTidy(fleet, { verdicts: { doubts } }));
  expect(repo.read('repo')).toContain(`${first}\n${five}\n${second}\n${three}`);
});

describe('across stores', () => {
  const storeOf = (agent: string, title: string, body: string): Tree => ({
    [`~/m/${agent}/MEMORY.md`]: `- [${title}](${agent}.md)\n`,
    [`~/m/${agent}/${agent}.md`]: note(body, agent),
  });
  const twins = () =>
    project({ ...TWO_AGENTS, ...storeOf('ann', 'Resets', FACT), ...storeOf('bob', 'Staging', FACT) });
  const settle = (repo: ReturnType<typeof project>, ...answers: ('keep' | 'drop')[]) => {
    const doubts = planTidy(repo.fleet()).doubts.map((doubt, at) => ({
      ...doubt,
      entries: [{ verdict: answers[at] ?? null }],
    }));
    return repo.apply((fleet) => planTidy(fleet, { verdicts: { doubts } }));
  };

  it('asks each store about its own copy, and warns that a drop leaves that agent with none', async () => {
    const repo = twins();
    expect(reasonsIn(repo)).toEqual([
      `ann in-two-stores: it is much the same as "Staging" (bob.md) in bob's store, which its readers do not get`,
      `bob in-two-stores: it is much the same as "Resets" (ann.md) in ann's store, which its readers do not get`,
    ]);
    const { notes, doubts } = await settle(repo, 'drop');
    expect(JSON.stringify(notes)).toContain("ann does not get the other store's copy");
    expect([repo.read('ann', 'set-aside.md'), repo.read('bob')]).toEqual([
      '- [Resets](ann.md)\n',
      '- [Staging](bob.md)\n',
    ]);
    expect(doubts).toEqual([]);
  });

  it('asks no more once both are kept', async () => {
    const repo = twins();
    await settle(repo, 'keep', 'keep');
    expect(reasonsIn(repo)).toEqual([]);
  });

  it("doubts an agent's copy of a shared note, and never the shared one", async () => {
    const repo = twins();
    await repo.apply((fleet) => planShare(fleet, 'ann.md'));
    expect(reasonsIn(repo)).toEqual([expect.stringMatching(/^bob also-shared: .*"Resets"/)]);
    expect(JSON.stringify((await settle(repo, 'drop')).notes)).not.toContain('does not get');
  });

  it.each([
    ['Staging database is reset', 'Each night the staging database is reset, so seed it again.', 2],
    ['Staging database is reset', 'Ask Kim before you touch anything over there.', 0],
  ])('compares notes in other words: %j, %j', (title, body, count) => {
    const tree = { ...storeOf('ann', 'The staging database is reset', FACT), ...storeOf('bob', title, body) };
    expect(reasonsIn(project({ ...TWO_AGENTS, ...tree }))).toHaveLength(count);
  });

  it('names the store that records a rename', () => {
    const tree = {
      ...storeOf('ann', 'Pass --fast in CI', 'A.'),
      ...storeOf('bob', 'Renamed --fast to --quick', 'B.'),
    };
    expect(reasonsIn(project({ ...TWO_AGENTS, ...tree }))).toEqual([
      `ann renamed: "Renamed --fast to --quick" (bob.md) in bob's store says that --fast is now --quick`,
    ]);
  });

  it.each([{}, { unassigned: 'all' }])(
    'has no doubt about the copies that a split made with %j',
    async (options) => {
      const repo = project({
        'agents/ann/CLAUDE.md': 'You are Ann.\n',
        'agents/bob/CLAUDE.md': 'You are Bob.\n',
        '$MEMORY/MEMORY.md':
          '- [Resets](a.md)\n- Never push to the main branch.\n- The office closes at six on Fridays.\n',
        '$MEMORY/a.md': note(FACT),
      });
      await repo.apply((fleet) => planSplit(fleet, options));
      for (const agent of ['ann', 'bob'])
        expect(repo.read(agent, 'a.md') + repo.read(agent, 'unsorted/a.md')).toContain(FACT);
      expect(reasonsIn(repo)).toEqual([]);
    },
  );
});
