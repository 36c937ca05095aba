import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { applySync, planSync, syncNow } from '@memfleet/sync';
import { type Machine, syncedProject } from '@memfleet/sync/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { memfleet, succeed } from '../support/cli.ts';
import { type GitServer, HAS_SSH, httpServer, listen, PASSWORD, sshServer } from '../support/git-servers.ts';

const START = { 'MEMORY.md': '- [A](a.md) — one\n', 'a.md': 'A.\n' };
/** From 2.30 on, git has both SHA-256 and safe.directory. */
const IS_RECENT_GIT = !/ 2\.[12]\d\./.test(`${execFileSync('git', ['--version'])}`);

/** Two machines that can log in to the server. The first has a memory. */
function machinesFor(server: Pick<GitServer, 'login'>, config = '') {
  const project = syncedProject({});
  const [one, two] = ['one', 'two'].map(project.machine) as [Machine, Machine];
  for (const machine of [one, two]) machine.write({ '~/.gitconfig': server.login + config });
  one.save('root', START);
  return { ...project, one, two };
}
const sync = (machine: Machine, remote: string) => memfleet(machine, ['sync', '--yes', '--remote', remote]);
/** For ssh, the same way to the server without the key. */
const noLogin = ({ login }: GitServer) =>
  login.includes('ssh') ? login.replace('with_key', 'without_key') : '';

describe.for([
  { name: 'http', start: httpServer, isThere: true, denial: /could not read Username/ },
  {
    name: 'ssh',
    start: sshServer,
    isThere: HAS_SSH,
    denial: /Ask the help desk.*Permission denied \(publickey\)/s,
  },
])('over $name', ({ start, isThere, denial }) => {
  const test = it.skipIf(!isThere);

  test('brings memory to a fresh container with one command, and a change back', async () => {
    const server = await start();
    const { one, two } = machinesFor(server);
    const remote = server.create('memories.git');
    expect(await sync(one, remote)).toMatchObject({ code: 0, stderr: '' });
    await succeed(two, ['sync', '--yes'], { variables: { MEMFLEET_REMOTE: remote } });
    expect(two.filesOf('root')).toEqual(START);
    two.save('root', { 'a.md': 'New.\n' });
    await two.sync({});
    await one.sync({});
    expect(one.filesOf('root')['a.md']).toBe('New.\n');
  });

  test("shows git's reason for a failed login, also after a banner", async () => {
    const server = await start();
    const { one } = machinesFor({ login: noLogin(server) });
    const remote = server.create('memories.git');
    for (const flags of [['--yes'], []]) {
      const { code, stderr } = await memfleet(one, ['sync', '--remote', remote, ...flags]);
      expect([code, stderr]).toEqual([2, expect.stringMatching(denial)]);
      expect(stderr).toContain('Give your git a credential');
    }
  });

  test("logs in with what the user's config includes for this project, and not with the repo's config", async () => {
    const server = await start();
    const { one } = machinesFor({ login: noLogin(server) });
    const remote = server.create('memories.git');
    const includeFor = (dir: string) =>
      `${noLogin(server)}[includeIf "gitdir:${dir}/"]\npath = .gitconfig-work\n`;
    one.write({
      '~/.gitconfig': includeFor(one.path('../elsewhere')),
      '~/.gitconfig-work': server.login,
      '.git/config': `[includeIf "gitdir:${one.repo}/"]\npath = login\n${server.login}`,
      '.git/login': server.login,
    });
    await expect(one.sync({ remote, fleet: 'p' })).rejects.toThrow(denial);
    one.write({ '~/.gitconfig': includeFor(one.repo) });
    await one.sync({ remote, fleet: 'p' });
    expect(server.git('memories.git', 'show', 'memfleet/p:root/a.md')).toBe('A.');
  });

  test('pushes although the user has push options, which this server does not take', async () => {
    const server = await start();
    const { one } = machinesFor(server, '[push]\npushOption = ci.skip\n');
    const { fleet } = await one.sync({ remote: server.create('memories.git') });
    expect(server.git('memories.git', 'show', `memfleet/${fleet}:root/a.md`)).toBe('A.');
  });

  test('names the file in which the server found a secret, masks the secret, and says how to go on', async () => {
    const server = await start();
    const { one } = machinesFor(server);
    const remote = server.create('memories.git');
    server.onPush(
      'memories.git',
      `cat <<END
error: GH013: Repository rule violations found for refs/heads/memfleet/p.

- GITHUB PUSH PROTECTION
    Resolve the following violations before pushing again
    - Push cannot contain secrets
      ${PASSWORD}
       locations:
         - commit: 8728dbe67
           path: root/a.md:1
END
exit 1`,
    );
    const { code, stderr } = await sync(one, remote);
    expect(code).toBe(2);
    expect(stderr).toMatch(/GH013.*\n {2}remote: +path: root\/a\.md:1\n.*`memfleet sync --purge`/s);
    expect(stderr).not.toMatch(new RegExp(`${PASSWORD}|Writing objects`));
  });

  test('says that a branch named memfleet is in the way, and syncs once it is renamed', async () => {
    const server = await start();
    const { one } = machinesFor(server);
    const remote = server.create('memories.git');
    const git = (...args: string[]) => server.git('memories.git', ...args);
    git('branch', 'memfleet', git('commit-tree', git('write-tree'), '-m', 'Notes'));
    await expect(one.sync({ remote })).rejects.toMatchObject({
      code: 'remote-failed',
      message: expect.stringMatching(/'refs\/heads\/memfleet' exists|\(refname conflict\)/),
      nextStep: expect.stringContaining('Rename it'),
    });
    git('branch', '--move', 'memfleet', 'notes');
    const { fleet } = await one.sync({});
    expect(git('show', `memfleet/${fleet}:root/a.md`)).toBe('A.');
  });

  it.skipIf(!isThere || !IS_RECENT_GIT)(
    'says that a SHA-256 repository will not do, and what will',
    async () => {
      const server = await start();
      const { one } = machinesFor(server);
      await expect(
        one.sync({ remote: server.create('new.git', '--object-format=sha256') }),
      ).rejects.toMatchObject({
        message: expect.stringContaining('hash algorithm'),
        nextStep: expect.stringContaining('--object-format=sha1'),
      });
      const { fleet } = await one.sync({ remote: server.create('old.git', '--object-format=sha1') });
      expect(server.git('old.git', 'show', `memfleet/${fleet}:root/a.md`)).toBe('A.');
    },
  );

  test('tries again when another push lands in the middle of its own', async () => {
    const server = await start();
    const { one, two } = machinesFor(server);
    const remote = server.create('memories.git');
    const git = (...args: string[]) => server.git('memories.git', ...args);
    const branch = `refs/heads/memfleet/${(await one.sync({ remote })).fleet}`;
    await two.sync({ remote });
    one.save('root', { 'b.md': 'Of one.\n' });
    await one.sync({});
    // One's push is taken back, and lands again after the server has told two where the branch is.
    const landing = git('rev-parse', branch);
    git('update-ref', branch, `${branch}^`);
    server.onPush('memories.git', `rm "$0"; unset GIT_QUARANTINE_PATH; git update-ref ${branch} ${landing}`);
    two.save('root', { 'c.md': 'Of two.\n' });
    const onPlan = vi.fn();
    await syncNow({ root: two.repo, environment: two.environment }, {}, onPlan);
    expect(onPlan).toHaveBeenCalledTimes(2);
    expect(git('ls-tree', '--name-only', `${branch}:root`)).toMatch(/b\.md\nc\.md/);
  });

  test('reports the wait for a server that hangs, then gives up and keeps the history', async () => {
    const server = await start();
    const silent = createServer();
    const remote = server.create('memories.git').replace(/1(?::\d+)?\//, `1:${await listen(silent)}/`);
    const { one } = machinesFor(server);
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const waits: number[] = [];
    const planning = planSync(one.fleet(), { remote, onWait: ({ seconds }) => waits.push(seconds) });
    await once(silent, 'connection');
    vi.advanceTimersByTime(60_000);
    const plan = await planning;
    expect(waits).toEqual([5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55]);
    await expect(applySync(plan)).rejects.toThrow('no answer in 60 s');
    expect(await succeed(one, ['memory', 'log'])).toContain('a.md');
  });
});

it('has a way on when the server refuses a secret that memfleet does not know', async () => {
  const server = await httpServer();
  const { one } = machinesFor(server);
  const remote = server.create('memories.git');
  server.onPush(
    'memories.git',
    `read old new ref; case "$(git log -p $new)" in *swordfish*) echo 'Push cannot contain secrets'; exit 1; esac`,
  );
  await one.sync({ remote });
  one.save('root', { 'b.md': 'Say swordfish at the door.\n' });
  await expect(one.sync({})).rejects.toThrow('cannot contain secrets');
  one.save('root', { 'b.md': 'Knock at the door.\n' });
  const { nextStep } = await one.sync({}).catch((error) => error);
  const [, file = '', fleet] = /delete (.*), and sync with --remote and --fleet (\S+)\./.exec(nextStep) ?? [];
  rmSync(file);
  await one.sync({ remote, fleet });
  expect(one.filesOf('root')).toEqual({ ...START, 'b.md': 'Knock at the door.\n' });
  expect(server.git('memories.git', 'show', `memfleet/${fleet}:root/b.md`)).toBe('Knock at the door.');
});

it('masks a password in the URL when the login fails', async () => {
  const server = await httpServer();
  const { one } = machinesFor({ login: '' });
  const { stdout, stderr } = await sync(one, server.create('memories.git').replace('//', `//${PASSWORD}@`));
  expect(stderr).toMatch(/could not read (?:Password|Username)/);
  expect(stdout + stderr).not.toContain(PASSWORD);
});

describe("the project's own remote", () => {
  const OWN = { code: 'unsafe-change', message: expect.stringContaining("the project's own repository") };

  it.for(['insteadOf', 'pushInsteadOf'])('is refused behind %s', async (key) => {
    const server = await httpServer();
    const origin = server.create('public.git');
    const { one, git } = machinesFor(server, `[url "${origin.replace('public.git', '')}"]\n${key} = gh:\n`);
    // Where gh: is not rewritten, it would be a host for ssh.
    const pushOnly = `[url "${server.create('other/public.git').replace('public.git', '')}"]\ninsteadOf = gh:\n`;
    if (key === 'pushInsteadOf') one.write({ '~/.config/git/config': pushOnly });
    for (const url of ['gh:public.git', origin]) {
      git(one.repo, 'remote', 'set-url', 'origin', url);
      await expect(one.sync({ remote: 'gh:public.git' })).rejects.toMatchObject(OWN);
    }
    expect(server.git('public.git', 'for-each-ref')).toBe('');
  });

  it.skipIf(!HAS_SSH)(
    'is refused behind an ssh alias, either way round, and its neighbour is not',
    async () => {
      const server = await sshServer();
      const { one, git } = machinesFor(server);
      const url = server.create('public.git');
      for (const [origin, remote] of [
        [url, 'work:public.git'],
        ['work:public.git', url],
      ] as const) {
        git(one.repo, 'remote', 'set-url', 'origin', origin);
        await expect(one.sync({ remote })).rejects.toMatchObject(OWN);
      }
      expect(server.git('public.git', 'for-each-ref')).toBe('');
      server.create('private/public.git');
      const { fleet } = await one.sync({ remote: 'work:private/public.git' });
      expect(server.git('private/public.git', 'show', `memfleet/${fleet}:root/a.md`)).toBe('A.');
    },
  );

  it('is refused if ssh cannot say what an alias stands for', async () => {
    const server = await httpServer();
    const { one, git } = machinesFor(server, '[core]\nsshCommand = false\n');
    git(one.repo, 'remote', 'set-url', 'origin', 'work:public.git');
    await expect(one.sync({ remote: server.create('public.git') })).rejects.toMatchObject(OWN);
  });

  it("is refused under a name that nothing links to it, since it has the project's commits", async () => {
    const server = await httpServer();
    const { one, origin } = machinesFor(server);
    const remote = server.create('renamed.git');
    server.git('renamed.git', 'fetch', origin.repo, 'HEAD:refs/heads/code');
    await expect(one.sync({ remote })).rejects.toMatchObject(OWN);
  });

  it("is refused with git's reason where git will not read the checkout", async ({ skip }) => {
    const server = await httpServer();
    const { one, git } = machinesFor(server);
    const remote = server.create('public.git');
    git(one.repo, 'remote', 'set-url', 'origin', remote);
    // git's own switch for testing safe.directory, since only root could give the checkout away.
    const variables = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
    skip(!IS_RECENT_GIT, 'this git is older than safe.directory');
    const { code, stderr } = await memfleet(one, ['sync', '--yes', '--remote', remote], { variables });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/git cannot tell whether.*safe\.directory/)]);
    expect(server.git('public.git', 'for-each-ref')).toBe('');
  });
});

it.skipIf(!HAS_SSH)('makes one fleet of an origin behind an ssh alias and the same over https', async () => {
  const server = await sshServer();
  const { one, two, git } = machinesFor(server);
  git(one.repo, 'remote', 'set-url', 'origin', 'git@work:me/p.git');
  git(two.repo, 'remote', 'set-url', 'origin', 'https://127.0.0.1/me/p');
  await one.sync();
  await two.sync();
  expect(two.filesOf('root')).toEqual(START);
});
