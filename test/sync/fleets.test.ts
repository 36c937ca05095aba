// Which branch of the remote is a project's. The origins here are only names: nothing connects to them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '@memfleet/base/files';
import { applySync, planSync, syncDirOf } from '@memfleet/sync';
import { syncedProject } from '@memfleet/sync/testing';
import { expect, it } from 'vitest';
import { json, memfleet, succeed } from '../support/cli.ts';

const OF_SHOP = { 'MEMORY.md': '- Of the shop.\n' };
const OF_BLOG = { 'MEMORY.md': '- Of the blog.\n' };
const [SHOP, BLOG] = ['https://example.invalid/me/shop', 'https://example.invalid/me/blog'];
const ASKS = { code: 'needs-answer' };

function template() {
  const project = syncedProject({});
  const { git, remote, origin } = project;
  function clone(url: string | undefined, memories = {}) {
    const machine = project.machine('machine');
    git(machine.repo, 'remote', ...(url ? ['set-url', 'origin', url] : ['remove', 'origin']));
    machine.save('root', memories);
    return machine;
  }
  const firstCommit = git(origin.repo, 'rev-parse', 'HEAD').slice(0, 16);
  return { ...project, clone, firstCommit, refs: () => git(remote, 'for-each-ref') };
}

it.for([
  ['the second has no origin', SHOP, undefined],
  ['the first has no origin', undefined, BLOG],
  ['neither has an origin', undefined, undefined],
  ['their origins differ', SHOP, BLOG],
] as const)('asks, and keeps two clones of a template apart, where %s', async ([, first, second]) => {
  const { clone, remote, refs } = template();
  const [shop, blog] = [clone(first, OF_SHOP), clone(second, OF_BLOG)];
  const { fleet } = await shop.sync();
  const before = refs();

  const { code, stderr } = await memfleet(blog, ['sync', '--remote', remote, '--yes']);
  expect([code, stderr]).toEqual([2, expect.stringContaining(`this project's, add: --fleet ${fleet}\n`)]);
  expect([refs(), blog.filesOf('root')]).toEqual([before, OF_BLOG]);

  const answer = /apart, add: (.*)/.exec(stderr)?.[1]?.split(' ') ?? [];
  await succeed(blog, ['sync', '--remote', remote, '--yes', ...answer]);
  for (const machine of [shop, blog]) await machine.sync({});
  expect([shop.filesOf('root'), blog.filesOf('root')]).toEqual([OF_SHOP, OF_BLOG]);
});

it('keeps apart two clones with no origin that both find the remote empty', async () => {
  const { clone, remote } = template();
  const [shop, blog] = [clone(undefined, OF_SHOP), clone(undefined, OF_BLOG)];
  const late = await planSync(blog.fleet(), { remote });
  await shop.sync();
  await applySync(late);
  for (const machine of [blog, shop]) await machine.sync({});
  expect([shop.filesOf('root'), blog.filesOf('root')]).toEqual([OF_SHOP, OF_BLOG]);
});

it('asks once about another spelling of the origin, and then no container does', async () => {
  const { clone, remote } = template();
  const { fleet } = await clone('git@github-work.invalid:me/shop.git', OF_SHOP).sync();
  const [laptop, container] = [clone(SHOP), clone(SHOP)];
  await expect(laptop.sync()).rejects.toMatchObject(ASKS);
  await laptop.sync({ remote, fleet: fleet as string });
  writeFileSync(container.path('.git/shallow'), '');
  await container.sync();
  expect([laptop.filesOf('root'), container.filesOf('root')]).toEqual([OF_SHOP, OF_SHOP]);
});

it('lets a container find a project that got its origin after its first sync', async () => {
  const { clone, git } = template();
  const laptop = clone(undefined, OF_SHOP);
  await laptop.sync();
  git(laptop.repo, 'remote', 'add', 'origin', SHOP);
  await laptop.sync({});
  const container = clone(SHOP);
  await container.sync();
  expect(container.filesOf('root')).toEqual(OF_SHOP);
});

it('asks before it joins a fleet that somebody has named, or passes it by', async () => {
  const { clone, remote } = template();
  await clone(SHOP, OF_SHOP).sync({ remote, fleet: 'alice' });
  await expect(clone(SHOP).sync()).rejects.toMatchObject({
    ...ASKS,
    nextStep: expect.stringContaining('--fleet alice'),
  });
});

it('keeps its id in a new remote, and asks if a stranger has that name there', async () => {
  const { clone, remote, git, origin } = template();
  const [empty, taken] = ['empty', 'taken'].map((name) => join(origin.dir, name)) as [string, string];
  for (const dir of [empty, taken]) git(origin.dir, 'init', '--bare', dir);
  const stranger = syncedProject({}).machine('stranger');
  stranger.save('root', OF_BLOG);
  await stranger.sync({ remote: taken, fleet: 'main' });
  const shop = clone(SHOP, OF_SHOP);
  await shop.sync({ remote, fleet: 'main' });
  expect((await shop.sync({ remote: empty })).fleet).toBe('main');
  await expect(shop.sync({ remote: taken })).rejects.toMatchObject(ASKS);
});

it('goes on with a branch that an earlier version named without an origin', async () => {
  const { clone, remote, firstCommit } = template();
  const laptop = clone(undefined, OF_SHOP);
  await laptop.sync({ remote, fleet: `${firstCommit}-none` });
  const state = join(syncDirOf({ root: laptop.repo, environment: laptop.environment }), 'state.json');
  expect(JSON.parse(readFileSync(state, 'utf8')).remote).toEqual({
    url: remote,
    branch: `${firstCommit}-none`,
  });
  expect(await laptop.sync({})).toMatchObject({ fleet: `${firstCommit}-none`, isUpToDate: true });
  await expect(clone(undefined).sync()).rejects.toMatchObject(ASKS);
});

it('finds a branch that an earlier version named after an ssh alias, and says if there are two', async () => {
  const { clone, remote, firstCommit } = template();
  const idOf = (host: string) => `${firstCommit}-${fingerprint(`${host}/me/shop`)}`;
  await clone('git@work:me/shop.git', OF_SHOP).sync({ remote, fleet: idOf('work') });
  const laptop = clone('git@work:me/shop.git');
  laptop.write({ '~/.gitconfig': '[core]\nsshCommand = "echo hostname example.invalid; true"\n' });
  expect(await laptop.sync()).toMatchObject({ fleet: idOf('work'), notes: [] });

  const other = clone(SHOP, OF_BLOG);
  await other.sync({ remote, fleet: idOf('example.invalid') });
  for (const [machine, second] of [
    [laptop, idOf('example.invalid')],
    [other, idOf('work')],
  ] as const)
    expect((await machine.sync({})).notes).toEqual([
      { level: 'warning', message: expect.stringContaining(`--fleet ${second}`) },
    ]);
});

it('says that nothing left the machine when there is no remote', async () => {
  const laptop = template().clone(SHOP, OF_SHOP);
  for (const start of ['Recorded.', 'The history is up to date.']) {
    const said = await succeed(laptop, ['sync', '--yes']);
    expect(said).toContain(`${start} Nothing left this machine`);
    expect(said).not.toContain('Done.');
  }
  expect(await json(laptop, ['sync'])).toMatchObject({ remote: null, fleet: null });
});
