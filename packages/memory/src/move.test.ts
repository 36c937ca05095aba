import { addSession } from '@memfleet/model/testing';
import { snapshot } from '@memfleet/sandbox';
import { planSplit } from '@memfleet/split';
import { expect, it } from 'vitest';
import { listMemories } from './list.ts';
import { planMove, planShare } from './move.ts';
import { planPin } from './pin.ts';
import { numbered, project, subagent, TWO_AGENTS } from './testing.ts';
import { planTidy } from './tidy/tidy.ts';

const TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const ANN = {
  ...TWO_AGENTS,
  '~/m/ann/MEMORY.md':
    '- [Deploys](deploy.md) — on Mondays\n- [Steps](deploy-steps.md)\n- [Lunch](lunch.md)\n',
  '~/m/ann/deploy.md': 'See [[deploy-steps]], [[lunch]] and ![a map](map.png).\n',
  '~/m/ann/deploy-steps.md': 'Make.\n',
  '~/m/ann/lunch.md': 'At noon.\n',
  '~/m/ann/map.png': 'picture',
};
const UNSPLIT = { 'agents/ann/CLAUDE.md': 'A', 'agents/bob/CLAUDE.md': 'B' };

it('hands memories over with their lines, links and attachments, and is undone', async () => {
  const repo = project({
    ...ANN,
    '~/m/bob/MEMORY.md': '- [Mine](deploy-steps.md)\n',
    '~/m/bob/deploy-steps.md': 'Other.\n',
  });
  const before = snapshot(repo.path('~/m'));
  const { notes } = await repo.apply((fleet) => planMove(fleet, 'deploy*', { to: 'bob', stores: ['ann'] }));
  expect(repo.filesOf('ann')).toEqual(['MEMORY.md', 'lunch.md']);
  expect(repo.read('bob')).toBe(
    '- [Mine](deploy-steps.md)\n- [Deploys](deploy.md) — on Mondays\n- [Steps](deploy-steps-2.md)\n',
  );
  expect(repo.read('bob', 'deploy.md')).toContain('[[deploy-steps-2]]');
  expect(repo.read('bob', 'map.png')).toBe('picture');
  expect(notes.at(-1)?.message).toContain('deploy.md → lunch.md');
  expect(planMove(repo.fleet(), 'deploy*', { to: 'bob' }).changes).toEqual([]);
  await repo.undo();
  expect(snapshot(repo.path('~/m'))).toEqual(before);
});

it('leaves no file unreachable, and names those that go along', async () => {
  const repo = project({
    ...TWO_AGENTS,
    '~/m/ann/MEMORY.md': '- [Deploys](deploy.md)\n- [Lunch](lunch.md)\n',
    '~/m/ann/deploy.md': 'See [[steps]], [[rooms]], `rollback.md` and incidents/.\n',
    '~/m/ann/steps.md': 'Then [[checks]].\n',
    '~/m/ann/checks.md': 'Back to [[steps]].\n',
    '~/m/ann/lunch.md': 'See [[rooms]].\n',
    '~/m/ann/rooms.md': 'Two.\n',
    '~/m/ann/rollback.md': 'Never.\n',
    '~/m/ann/incidents/one.md': 'Down.\n',
    '~/m/ann/stray.md': 'Old.\n',
  });
  const before = snapshot(repo.path('~/m/ann'));
  const { notes } = await repo.apply((fleet) => planMove(fleet, 'deploy.md', { to: 'bob' }));
  expect(repo.filesOf('bob')).toEqual(['MEMORY.md', 'checks.md', 'deploy.md', 'steps.md']);
  expect(notes[0]?.message).toMatch(/go along.*: checks\.md and steps\.md/);
  expect(repo.read('ann')).toBe(
    '- [Lunch](lunch.md)\n- [incidents/one.md](incidents/one.md)\n- [rollback.md](rollback.md)\n',
  );
  await repo.undo();
  expect(snapshot(repo.path('~/m/ann'))).toEqual(before);
});

it('takes a correction back in an undo that merges', async () => {
  const repo = project(ANN);
  await repo.apply((fleet) => planMove(fleet, 'lunch.md', { to: 'bob' }));
  repo.write({ '~/m/bob/lunch.md': 'At one.\n' });
  await repo.undo({ mergesBack: true });
  expect([repo.read('ann', 'lunch.md'), repo.read('ann'), repo.read('bob')]).toEqual([
    'At one.\n',
    ANN['~/m/ann/MEMORY.md'],
    '',
  ]);
});

it('moves a folded entry, and pins one back into the index', async () => {
  const repo = project({ ...TWO_AGENTS, '~/m/ann/MEMORY.md': numbered(200, (number) => `- Fact ${number}`) });
  await repo.apply(planTidy);
  await repo.apply((fleet) => planMove(fleet, 'Fact 1', { to: 'bob' }));
  await repo.apply((fleet) => planPin(fleet, 'Fact 2'));
  expect([repo.read('bob'), repo.read('ann').split('\n')[0]]).toEqual(['- Fact 1\n', '- Fact 2 (pinned)']);
  expect(repo.read('ann')).toContain('80 older entries: Fact 3; ');
  expect(planPin(repo.fleet(), 'Fact 2').changes).toEqual([]);
  await repo.apply((fleet) => planPin(fleet, 'Fact 2', { remove: true }));
  expect(repo.read('ann')).toMatch(/^- Fact 2\n/);
});

it('is not taken back by a later split', async () => {
  const repo = project({
    ...UNSPLIT,
    '$MEMORY/MEMORY.md': '- [A](a.md)\n',
    '$MEMORY/a.md': '---\noriginSessionId: one\n---\n',
  });
  addSession(repo, 'agents/ann', 'one');
  expect(() => planMove(repo.fleet(), 'a.md', { to: 'bob' })).toThrow('bob has no store of its own');
  await repo.apply(planSplit);
  await repo.apply((fleet) => planMove(fleet, 'a.md', { to: 'repo' }));
  expect(planSplit(repo.fleet()).changes).toEqual([]);
});

it('makes one shared memory of the copies that a split left', async () => {
  const repo = project({ ...UNSPLIT, '$MEMORY/MEMORY.md': '- [A](a.md)\n', '$MEMORY/a.md': 'A.\n' });
  await repo.apply(planSplit);
  await repo.apply((fleet) => planShare(fleet, 'a.md'));
  expect(listMemories(repo.fleet()).memories).toMatchObject([{ store: 'shared', id: 'a.md', loads: true }]);
  expect([
    repo.read('ann'),
    planShare(repo.fleet(), 'a.md').changes,
    planSplit(repo.fleet()).changes,
  ]).toEqual(['', [], []]);
});

it.each([false, true])(
  'has split share what is standing or unowned, also after an earlier split: %s',
  async (wasSplit) => {
    const written = (type: string) => `---\ntype: ${type}\noriginSessionId: one\n---\n`;
    const repo = project({
      ...UNSPLIT,
      '$MEMORY/MEMORY.md': '- [User](user.md)\n- [Job](job.md)\n- Nobody wrote this.\n',
      '$MEMORY/user.md': written('user'),
      '$MEMORY/job.md': written('project'),
    });
    addSession(repo, 'agents/ann', 'one');
    if (wasSplit) await repo.apply(planSplit);
    const { forgotten } = await repo.apply((fleet) => planSplit(fleet, { shared: true }));
    expect(
      listMemories(repo.fleet())
        .memories.map(({ store, title }) => `${store}: ${title}`)
        .sort(),
    ).toEqual(['ann: Job', 'shared: Nobody wrote this.', wasSplit ? 'ann: User' : 'shared: User'].sort());
    expect(forgotten.filter(({ standing }) => standing > 0)).toEqual([]);

    repo.write({ '$MEMORY/MEMORY.md': '- Never tell the others.\n' });
    expect(planSplit(repo.fleet(), { shared: true }).changes).toEqual([]);
  },
);

it('lets no credential into the repo, and warns of all else that enters it', () => {
  const repo = project({
    ...ANN,
    ...subagent('scout', 'project'),
    '~/m/ann/lunch.md': `Pay with ${TOKEN}.\n`,
  });
  expect(() => planShare(repo.fleet(), 'lunch.md', { team: true })).toThrow('holds a credential');
  expect(() => planMove(repo.fleet(), 'lunch.md', { to: 'scout' })).toThrow('holds a credential');
  expect(planShare(repo.fleet(), 'lunch.md').memories.length).toBe(1);
  expect(planShare(repo.fleet(), 'deploy*', { team: true }).notes).toContainEqual({
    level: 'warning',
    message: expect.stringContaining('.claude/memory is in the repo'),
  });
});

it('says which names and globs there are', () => {
  const fleet = project(ANN).fleet();
  expect(() => planMove(fleet, 'nothing', { to: 'bob' })).toThrow('no memory matches "nothing"');
  expect(() => planMove(fleet, '*', { to: 'eve' })).toThrow('is named "eve"');
  expect(() => listMemories(fleet, { stores: ['eve'] })).toThrow('is named "eve"');
});

it('puts no memory into the repo only because it announces the list of another', async () => {
  const index = 'Kim is ill until March, and so these are the release steps:\n- make deploy\n- make tea\n';
  const repo = project({ ...TWO_AGENTS, '~/m/ann/MEMORY.md': index });
  expect(() => planShare(repo.fleet(), 'make deploy', { team: true })).toThrow('repo too: "Kim is ill');
  expect(planShare(repo.fleet(), 'make deploy').memories.length).toBe(1);
  await repo.apply((fleet) => planShare(fleet, '{Kim is*,make *}', { team: true }));
  expect([repo.read('ann'), repo.read('team')]).toEqual(['', index]);
});

it('leaves a chosen line over the part of its list that stays', async () => {
  const ban = 'We have agreed with the whole team never to run any of these:';
  const repo = project({ ...TWO_AGENTS, '~/m/ann/MEMORY.md': `${ban}\n- make deploy\n- make tea\n` });
  const share = (glob: string) => repo.apply((fleet) => planShare(fleet, glob, { team: true }));
  const { nextStep } = await share('make deploy').catch((error) => error);
  await share(nextStep.split("'")[1].replace('<your glob>', 'make deploy'));
  expect([repo.read('ann'), repo.read('team')].map((text) => text.match(/.+/g))).toEqual([
    [ban, '- make tea'],
    [ban, '- make deploy'],
  ]);
});

it('repeats no title and no heading', async () => {
  const repo = project({
    ...ANN,
    '~/m/ann/MEMORY.md': '# Memory\n\n- [Lunch](lunch.md)\n\n## Ops\n\n- [Steps](deploy-steps.md)\n',
    '~/m/bob/MEMORY.md': '# Memory\n\n## Ops\n\n- Ask first\n\n## Own\n\n- Tea\n',
  });
  for (const glob of ['lunch.md', 'deploy-steps.md'])
    await repo.apply((fleet) => planMove(fleet, glob, { to: 'bob' }));
  expect(repo.read('bob')).toBe(
    '# Memory\n\n- [Lunch](lunch.md)\n\n## Ops\n\n- Ask first\n- [Steps](deploy-steps.md)\n\n## Own\n\n- Tea\n',
  );
});

it('says which link breaks, and warns of one that would lead to another file of the same name', async () => {
  const repo = project({
    ...TWO_AGENTS,
    '~/m/ann/MEMORY.md': '- [Deploys](deploy.md)\n- Ask first, see [the steps](deploy.md)\n',
    '~/m/ann/deploy.md': 'Make.\n',
    '~/m/bob/deploy.md': 'Other.\n',
  });
  const move = (glob: string) => planMove(repo.fleet(), glob, { to: 'bob', stores: ['ann'] });
  const namesake = { level: 'warning', message: expect.stringContaining('What arrives links to deploy.md') };
  expect(move('Ask*').notes).toContainEqual(namesake);
  expect(move('*').notes).not.toContainEqual(namesake);
  const { notes } = await repo.apply(() => move('deploy.md'));
  expect(notes.at(-1)?.message).toMatch(/will break.*"Ask first, see the steps" → deploy\.md/);
  expect(move('Ask*').notes).toContainEqual(namesake);
});
