import { cpSync, existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { projectKey } from '@memfleet/model/claude-code';
import { snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { git } from '../conformance/case.ts';
import { received } from '../support/client.ts';
import { AGENTS, aMomentLater, noteBy, Repo, textAt } from './fleet.ts';

const ownerOf = (repo: Repo, name: string) => JSON.parse(repo.read(name, '.memfleet.json')).owner;
const gitIn = ({ dir, sandbox }: Repo, ...args: string[]) => git({ ...sandbox, repo: dir }, ...args);
function commit(repo: Repo): void {
  gitIn(repo, 'add', '--all');
  gitIn(repo, 'commit', '--allow-empty', '-m', repo.dir);
}

async function split(...flags: string[]): Promise<Repo> {
  const repo = Repo.with();
  await repo.run('split', '--yes', ...flags);
  await aMomentLater();
  return repo;
}

/** Another repo in the same home, with agents of the same names. */
function neighbourOf({ sandbox }: Repo, name: string): Repo {
  const tree = { ...AGENTS, '.git/HEAD': 'ref: refs/heads/main\n' };
  sandbox.write(Object.fromEntries(Object.entries(tree).map(([path, text]) => [`../${name}/${path}`, text])));
  return new Repo(sandbox, join(sandbox.dir, name));
}

describe('a name that is used again', () => {
  it.each([false, true])(
    'gets an empty store after a rename, with a split in between: %s',
    async (isSplitBetween) => {
      const repo = await split('--assign', 'r.md=repo,ann');
      renameSync(repo.path('agents/ann'), repo.path('agents/anna'));
      if (isSplitBetween) await repo.run('split', '--yes');
      await aMomentLater();
      repo.sandbox.write({ 'agents/ann/CLAUDE.md': 'Another\n' });
      await repo.run('split', '--yes');
      expect([repo.read('ann'), repo.lines('anna')]).toEqual(['', ['of ann', 'of the root']]);
      expect(await repo.findings()).toEqual([]);
    },
  );

  it('gets an empty store after a removal, and is told how to take the old one', async () => {
    const repo = await split();
    const old = repo.store('ann');
    rmSync(repo.path('agents/ann'), { recursive: true });
    repo.sandbox.write({ 'agents/ann/CLAUDE.md': 'Another\n' });
    expect(await repo.run('split', '--yes')).toContain(`add --from ${old}.`);
    expect(repo.read('ann')).toBe('');
    await repo.run('split', '--yes', '--from', old);
    expect(repo.lines('ann')).toEqual(['of ann']);
  });
});

describe('a copy of an agent', () => {
  it.each([[[]], [['--main-only']]])(
    'gets a store of its own, with only what it wrote (%j)',
    async (flags) => {
      const repo = await split(...flags);
      repo.save('ann', 'late.md', 'With no origin.\n', 'late');
      cpSync(repo.path('agents/ann'), repo.path('agents/cat'), { recursive: true });
      await aMomentLater();
      repo.addSession('cat', 'agents/cat');
      repo.save('cat', 'c.md', noteBy('cat', 'Cherries.'), 'of cat');
      await repo.followAdvice('shared-memory');
      expect([repo.lines('ann'), repo.read('cat')]).toEqual([
        ['of ann', 'late'],
        '- [Note](c.md) — of cat\n',
      ]);
      expect(await repo.findings()).toEqual([]);
      const { main } = await received(repo.sandbox, { dir: 'agents/cat' });
      expect(main.match(/— of (?:ann|cat)/g)).toEqual(['— of cat']);
    },
  );

  it("is asked about, if it has the original's former name", async () => {
    const repo = await split();
    renameSync(repo.path('agents/ann'), repo.path('agents/anna'));
    cpSync(repo.path('agents/anna'), repo.path('agents/ann'), { recursive: true });
    await expect(repo.run('split', '--yes')).rejects.toThrow('--keep-store ann or --keep-store anna');
    await repo.run('split', '--yes', '--keep-store', 'anna');
    expect([repo.lines('anna'), repo.lines('ann')]).toEqual([['of ann'], []]);
  });
});

describe('two projects', () => {
  it('get separate stores under one memory root', async () => {
    const one = await split('--memory-root', '~/m');
    const other = neighbourOf(one, 'other');
    await other.run('split', '--yes', '--memory-root', '~/m');
    expect([one.lines('ann'), other.read('ann')]).toEqual([['of ann'], '']);
    expect([await one.findings(), await other.findings()]).toEqual([[], []]);
  });

  it('are parted if their settings already name one store', async () => {
    const one = await split('--memory-root', '~/m');
    const other = neighbourOf(one, 'other');
    cpSync(one.path('agents'), other.path('agents'), { recursive: true });
    other.addSession('theirs', 'agents/ann');
    other.save('ann', 't.md', noteBy('theirs', 'Theirs.'), 'of the other ann');
    await other.followAdvice('shared-memory');
    expect([one.lines('ann'), other.read('ann')]).toEqual([
      ['of ann'],
      '- [Note](t.md) — of the other ann\n',
    ]);
    expect(await other.findings()).toEqual([]);
  });

  it('are parted if the client files their paths under one name', async () => {
    const one = Repo.with({}, 'client-a');
    rmSync(one.path('agents'), { recursive: true });
    const other = neighbourOf(one, 'client_a');
    rmSync(other.path('agents'), { recursive: true });
    other.sandbox.write({ 'CLAUDE.md': 'One\n', '../client_a/CLAUDE.md': 'Other\n' });
    expect(await one.findings()).toEqual([]);

    other.addSession('theirs', '.');
    other.save('.', 't.md', noteBy('theirs', 'Theirs.'), 'of the other');
    expect(await one.findings()).toEqual(['error shared-memory']);
    await one.followAdvice('shared-memory');
    expect(one.lines('.')).toEqual(['of the root']);
    expect(JSON.stringify(snapshot(one.store('.')))).not.toContain('Theirs');
    expect(other.lines('.')).toEqual(['of ann', 'of bob', 'of nobody', 'of the other']);
    expect([await one.findings(), await other.findings()]).toEqual([[], []]);
  });
});

describe('git takes back', () => {
  it('the undo of a split, and lint finds the memories that were merged back', async () => {
    const repo = await split();
    commit(repo);
    repo.save('ann', 'a.md', noteBy('ann', 'Apricots.'));
    await repo.run('undo', '--merge-back', '--yes');
    gitIn(repo, 'checkout', '.');
    const { findings } = await repo.json('lint');
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: 'memory-stranded', agents: ['ann', 'bob'] }),
    );
    await repo.followAdvice('memory-stranded');
    expect(repo.read('ann', 'a.md')).toContain('Apricots.');
    expect(await repo.findings()).toEqual([]);
  });

  it('a team store, and an undo returns its memory', async () => {
    const repo = await split();
    commit(repo);
    expect(await repo.run('memory', 'share', 'a.md', '--team', '--yes')).toContain('git clean');
    gitIn(repo, 'checkout', '.');
    gitIn(repo, 'clean', '-fd');
    await repo.run('undo', '--yes');
    expect(repo.lines('ann')).toEqual(['of ann']);
  });
});

describe('a renamed subagent', () => {
  const scout = (name: string, scope: string) =>
    `---\nname: ${name}\ndescription: Looks around the code base.\nmemory: ${scope}\n---\nReport what you find.\n`;

  it('gets its local store by the advice of lint, if git has renamed it', async () => {
    const repo = await split();
    repo.sandbox.write({
      '.gitignore': 'agent-memory-local/\n',
      '.claude/agents/scout.md': scout('scout', 'local'),
      '.claude/agent-memory-local/scout/MEMORY.md': '- Seen.\n',
    });
    commit(repo);
    rmSync(repo.path('.claude/agents/scout.md'));
    repo.sandbox.write({ '.claude/agents/ranger.md': scout('ranger', 'local') });
    commit(repo);
    expect(await repo.findings()).toContain('warning memory-abandoned');
    await repo.followAdvice('memory-abandoned');
    expect(textAt(repo.path('.claude/agent-memory-local/ranger/MEMORY.md'))).toBe('- Seen.\n');
  });

  it('stops an undo that would leave its newer memories under the new name', async () => {
    const repo = Repo.with({ '.claude/agents/scout.md': scout('scout', 'user') });
    await repo.run('agent', 'rename', 'scout', 'ranger', '--yes');
    repo.sandbox.write({ '~/.claude/agent-memory/ranger/MEMORY.md': '- Seen.\n' });
    expect((await repo.json('undo', '--yes')).error.message).toContain(
      'no agent would be left with 1 memory',
    );
    repo.sandbox.write({ '~/.claude/agent-memory/scout/MEMORY.md': '- Seen.\n' });
    expect(await repo.run('undo', '--yes')).toContain('Undone');
  });
});

describe('a repo that has moved', () => {
  it("is shown the root's store, and gives nobody else what is in it", async () => {
    const repo = await split();
    repo.save('.', 'late.md', 'With no origin.\n', 'late');
    repo.moveTo('elsewhere');
    expect(await repo.findings()).toEqual(['error memory-stranded']);
    const anns = snapshot(join(repo.store('ann'), 'unsorted'));
    await repo.followAdvice('memory-stranded');
    await repo.run('split', '--yes');
    expect(repo.lines('.')).toEqual(['of the root', 'of nobody', 'late']);
    expect(snapshot(join(repo.store('ann'), 'unsorted'))).toEqual(anns);
    expect(await repo.findings()).toEqual([]);
  });

  it.each(['renamed', 'copied to another disk'])('can be undone once %s', async (how) => {
    const repo = Repo.with({ 'agents/ann/CLAUDE.md': '@SOUL.md\n', 'agents/ann/SOUL.md': 'You are Ann.\n' });
    const original = snapshot(repo.dir);
    await repo.run('migrate', '--yes');
    repo.moveTo('elsewhere');
    if (how !== 'renamed') {
      cpSync(repo.dir, `${repo.dir}-copy`, { recursive: true });
      rmSync(repo.dir, { recursive: true });
      repo.dir += '-copy';
    }
    expect((await repo.json('undo', '--list')).history).toMatchObject([{ id: 1, command: 'migrate' }]);
    await repo.run('undo', '--yes');
    expect(snapshot(repo.dir)).toEqual(original);
    expect(repo.lines('ann')).toEqual(['of ann', 'of bob', 'of the root', 'of nobody']);
  });

  it('does not lend its history to another repo', async () => {
    const repo = await split();
    rmSync(repo.dir, { recursive: true });
    expect(await neighbourOf(repo, 'other').run('undo', '--yes')).toContain('Nothing to undo');
  });

  it("looks like one in a container, whose host's store stays as it is", async () => {
    const repo = await split();
    const [host, before] = [repo.store('.'), snapshot(repo.store('.'))];
    repo.moveTo('workspace');
    await repo.followAdvice('memory-stranded');
    await repo.run('migrate', '--yes', '--assign', '*=bob');
    expect(snapshot(host)).toEqual(before);
    await repo.run('split', '--yes', '--from', host, '--empty-from');
    expect(textAt(join(host, 'MEMORY.md'))).toBe('');
  });
});

describe('a linked worktree', () => {
  async function migratedInWorktree() {
    const main = Repo.with();
    commit(main);
    gitIn(main, 'worktree', 'add', '-b', 'side', '../side');
    const side = new Repo(main.sandbox, join(main.sandbox.dir, 'side'));
    expect(await side.run('migrate', '--dry-run')).toMatch(
      /warning: .* keeps a copy of 2 memories, since agents in \S*\/repo still read/,
    );
    await side.run('migrate', '--yes');
    expect([main.lines('ann').length, side.lines('ann')]).toEqual([4, ['of ann']]);
    return { main, side };
  }

  it.each([false, true])(
    'leaves a change that can be undone once it is gone, if merged: %s',
    async (isMerged) => {
      const { main, side } = await migratedInWorktree();
      commit(side);
      if (isMerged) gitIn(main, 'merge', 'side');
      gitIn(main, 'worktree', 'remove', '../side');
      // Unmerged, the change is still on its branch.
      await main.run('undo', '--yes', ...(isMerged ? [] : ['--force']));
      expect(main.lines('ann')).toEqual(['of ann', 'of bob', 'of the root', 'of nobody']);
      expect(existsSync(main.path('agents/ann/.claude'))).toBe(false);
    },
  );

  it('shares its history and its stores with the main checkout', async () => {
    const { main, side } = await migratedInWorktree();
    expect(await main.findings()).toContain('warning memory-stranded');
    await main.run('split', '--yes');
    expect([main.store('ann'), main.lines('ann')]).toEqual([side.store('ann'), ['of ann']]);
    expect(main.lines('.')).toEqual(['of the root', 'of nobody']);
    expect((await side.json('undo', '--list')).history).toHaveLength(2);
  });

  it("loses the other checkout's copies only with --only-here", async () => {
    const { main, side } = await migratedInWorktree();
    expect(await side.run('split', '--yes')).toContain('Nothing to change.');
    await side.run('split', '--yes', '--only-here');
    expect([main.lines('ann'), side.lines('ann')]).toEqual([['of the root', 'of nobody'], ['of ann']]);
  });
});

it('gives a store one identity after a rename, a move and on another machine', async () => {
  const repo = Repo.with();
  commit(repo);
  await repo.run('split', '--yes');
  const [{ commit: first }, store] = [ownerOf(repo, 'ann').project, repo.store('ann')];
  expect(first).toMatch(/^\w{40}$/);

  renameSync(repo.path('agents/ann'), repo.path('agents/anna'));
  repo.moveTo('elsewhere');
  await repo.run('split', '--yes');
  expect(ownerOf(repo, 'anna')).toEqual({
    project: { commit: first, checkout: repo.dir },
    place: 'agents/anna',
  });
  expect(repo.store('anna')).toBe(store);

  commit(repo);
  const laptop = Repo.with();
  gitIn(laptop, 'clone', repo.dir, '../clone');
  laptop.dir = join(laptop.sandbox.dir, 'clone');
  await laptop.run('split', '--yes');
  expect(ownerOf(laptop, 'anna')).toMatchObject({ project: { commit: first } });
  expect(laptop.store('anna')).toBe(store.replace(repo.sandbox.home, laptop.sandbox.home));
});

it('asks no project about the stores of a deleted one, only because neither has a commit', async () => {
  const repo = await split();
  rmSync(repo.dir, { recursive: true });
  repo.dir = join(repo.sandbox.dir, 'other');
  repo.sandbox.write({ '../other/agents/ann/CLAUDE.md': 'Another Ann\n' });
  gitIn(repo, 'init');
  await repo.run('split', '--yes');
  expect(repo.lines('ann')).toEqual([]);
});

it("merges an agent's store into the one that a teammate's settings name only when told to", async () => {
  const repo = await split();
  const former = repo.store('ann');
  repo.sandbox.write({
    'agents/ann/.claude/settings.json': { autoMemoryDirectory: '~/.claude/memfleet/repo-theirs/ann' },
  });
  await expect(repo.run('split', '--yes')).rejects.toThrow(`--former-store ${former}=ann`);
  await repo.run('split', '--yes', '--former-store', `${former}=none`);
  await repo.run('split', '--yes');
  expect([repo.lines('ann'), await repo.findings()]).toEqual([[], ['warning memory-abandoned']]);
  await repo.run('agent', 'retire', former, '--to', 'ann', '--yes');
  expect([repo.lines('ann'), repo.read('.', 'u.md')]).toEqual([['of ann'], 'Unknown.\n']);
  expect(await repo.findings()).toEqual([]);
});

it('takes two paths to one default store for one store', async () => {
  const repo = await split('--assign', 'u.md=repo');
  const [store, before] = [repo.store('.'), repo.read('.')];
  repo.moveTo('Repo');
  symlinkSync(join(store, '..'), repo.sandbox.path(`$SESSIONS/${projectKey(repo.dir)}`));
  await repo.run('migrate', '--yes', '--from', store, '--empty-from');
  expect([repo.read('.'), repo.read('.', 'u.md')]).toEqual([before, 'Unknown.\n']);
});

describe("a subagent's stores in two launch dirs", () => {
  const REVIEWER = {
    '.claude/agents/reviewer.md':
      '---\nname: reviewer\ndescription: Reviews.\nmemory: project\n---\nReview.\n',
    '.claude/agent-memory/reviewer/MEMORY.md': '- [One](a.md) — first\n',
    '.claude/agent-memory/reviewer/a.md': 'First.\n',
  };
  const second = (dir: string) => ({
    [`${dir}/.claude/agent-memory/reviewer/MEMORY.md`]: '- [Two](a.md) — second\n',
    [`${dir}/.claude/agent-memory/reviewer/a.md`]: 'Second.\n',
  });
  const BOTH = '- [One](a.md) — first\n- [Two](a-2.md) — second';

  it('are merged into the main one', async () => {
    const repo = await split();
    repo.sandbox.write({ ...REVIEWER, ...second('packages/api') });
    const before = snapshot(repo.dir);
    await repo.followAdvice('memory-forked');
    expect(textAt(repo.path('.claude/agent-memory/reviewer/MEMORY.md'))).toBe(`${BOTH}\n`);
    expect(await repo.findings()).toEqual([]);
    await repo.run('undo', '--yes');
    expect(snapshot(repo.dir)).toEqual(before);
  });

  it('become one that every launch dir gets', async () => {
    const repo = await split();
    repo.sandbox.write({ ...REVIEWER, ...second('agents/ann') });
    await repo.followAdvice('memory-forked');
    expect(await repo.findings()).toEqual([]);
    for (const dir of ['.', 'agents/ann'])
      expect((await received(repo.sandbox, { dir }, 'reviewer')).subagent).toMatch(/— first\n.*— second/);
  });
});
