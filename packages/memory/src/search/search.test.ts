import { expect, it } from 'vitest';
import { project, subagent, TWO_AGENTS } from '../testing.ts';
import { searchMemories } from './search.ts';

const repo = project({
  ...TWO_AGENTS,
  ...subagent('scout', 'project'),
  '~/m/ann/MEMORY.md':
    '- [Staging deploys](deploys.md) — on Mondays\n- [Lunch](lunch.md)\n- Le café ferme à midi.\n- Use tabs.\n',
  '~/m/ann/deploys.md': '---\nname: x\n---\nAsk first.\nDeploy to staging with make.\n',
  '~/m/ann/lunch.md': 'Nobody deploys at noon.\n',
  '~/m/bob/MEMORY.md': '- 周五不要部署数据库\n- Резервные копии делаются ночью.\n- Use tabs.\n',
  '.claude/agent-memory/scout/MEMORY.md': '## Billing\n\n- Totals are in cents.\n',
});
const found = (query: string) =>
  searchMemories(repo.fleet(), query).hits.map(({ store, title }) => `${store}: ${title}`);

it.each([
  ['deploy staging', ['ann: Staging deploys — on Mondays', 'ann: Lunch']],
  ['DEPLOYING', ['ann: Staging deploys — on Mondays', 'ann: Lunch']],
  ['cafe', ['ann: Le café ferme à midi.']],
  ['数据库', ['bob: 周五不要部署数据库']],
  ['库', ['bob: 周五不要部署数据库']],
  ['резервных', ['bob: Резервные копии делаются ночью.']],
  ['billing', ['scout: Totals are in cents.']],
  ['volcano', []],
])('finds %s', (query, hits) => {
  expect(found(query)).toEqual(hits);
});

it('gives the line that matches, and copies once', () => {
  expect(searchMemories(repo.fleet(), 'staging').hits).toMatchObject([
    { line: 'Deploy to staging with make.', loads: true },
  ]);
  expect(searchMemories(repo.fleet(), 'tabs')).toMatchObject({
    total: 1,
    hits: [{ store: 'ann', alsoIn: ['bob'] }],
  });
  expect(searchMemories(repo.fleet(), 'tabs', { stores: ['bob'] }).hits).toMatchObject([{ store: 'bob' }]);
  expect(() => found('.*(')).toThrow('from 1 to 100 words');
});

it.each([
  ['Never run:', 'Always run:'],
  ['**Staging**', '**Production**'],
  ['## Staging', '## Production'],
])('gives the same words under %s and %s as two hits, each with its own', (...leads) => {
  const index = `# Memory\n\n${leads.map((lead) => `${lead}\n- make deploy\n- make tea\n`).join('\n')}`;
  const { hits } = searchMemories(project({ '$MEMORY/MEMORY.md': index }).fleet(), 'deploy');
  expect(hits.map(({ under }) => under)).toEqual(leads.map((lead) => [lead.replace(/^## |\*/g, '')]));
});

it('gives a hit with the long ban over it', () => {
  const ban = 'Never run any of these against the production cluster, whatever happens:';
  const fleet = project({ '$MEMORY/MEMORY.md': `${ban}\n- make deploy\n` }).fleet();
  expect(searchMemories(fleet, 'deploy').hits).toMatchObject([{ under: [ban] }]);
});
