import { expect, it } from 'vitest';
import { listMemories } from '../list.ts';
import { project } from '../testing.ts';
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
