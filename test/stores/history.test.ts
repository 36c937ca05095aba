import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { createSandbox, snapshot } from '@memfleet/sandbox';
import { gitIn } from '@memfleet/sync/testing';
import { describe, expect, it } from 'vitest';
import { BEFORE_SLIMMING } from '../formats/frozen.ts';
import { memfleet } from '../support/cli.ts';
import { aMomentLater, noteBy, Repo, textAt } from './fleet.ts';

const SCOUT = '.claude/agents/scout.md';
const SLIM = ['slim', '--budget', '600', '--omit', 'scout', '--to', 'History=demand', '--yes'];

const git = (repo: Repo, ...args: string[]) => gitIn(repo.sandbox, repo.dir, ...args);
const beside = (repo: Repo, name: string) => new Repo(repo.sandbox, join(repo.sandbox.dir, name));
const stateOf = (repo: Repo) => repo.sandbox.path('~/.local/state/memfleet');
const filesOf = (repo: Repo) =>
  Object.entries(snapshot(repo.dir)).filter(([name]) => !name.startsWith('.git/'));
const commandsOf = async (repo: Repo) =>
  (await repo.json('undo', '--list')).history.map(({ command }: { command: string }) => command);

async function refusal(repo: Repo, ...args: string[]): Promise<string> {
  const before = snapshot(repo.sandbox.dir);
  const { code, stdout } = await memfleet(repo.sandbox, [...args, '--yes', '--format', 'json'], {
    cwd: repo.dir,
  });
  expect([code, snapshot(repo.sandbox.dir)]).toEqual([2, before]);
  const { error } = JSON.parse(stdout);
  return `${error.code}: ${error.message}. ${error.nextStep}`;
}

function commit(repo: Repo): void {
  if (!existsSync(repo.path('.git/config'))) git(repo, 'init');
  git(repo, 'add', '--all');
  git(repo, 'commit', '--message', 'Work');
}

function shop({ hasGit = true } = {}): Repo {
  const memory = {
    '$MEMORY/MEMORY.md': '- [Till](till.md) — is old\n',
    '$MEMORY/till.md': 'The till is old.\n',
  };
  const repo = new Repo(createSandbox({ ...BEFORE_SLIMMING, ...memory }, { repoName: 'shop', git: false }));
  if (hasGit) {
    git(repo, 'init', '--initial-branch', 'main');
    commit(repo);
  }
  return repo;
}

function newProjectAt(repo: Repo, name: string): Repo {
  const other = beside(repo, name);
  mkdirSync(other.dir);
  writeFileSync(other.path('CLAUDE.md'), '# Another\n');
  commit(other);
  return other;
}

function copyOf(repo: Repo, name: string): Repo {
  const copy = beside(repo, name);
  cpSync(repo.dir, copy.dir, { recursive: true, preserveTimestamps: true });
  return copy;
}

/** Leaves the history as versions before the checkout's id stored it. */
function asBeforeIds(repo: Repo, born: number): void {
  rmSync(repo.path('.git/memfleet-id'));
  for (const dir of readdirSync(stateOf(repo)).map((name) => join(stateOf(repo), name))) {
    rmSync(join(dir, 'checkout.json'));
    for (const file of readdirSync(dir).flatMap((name) =>
      name.endsWith('.applied.json') ? join(dir, name) : [],
    ))
      writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), rootBorn: born }));
  }
}

describe.each([
  ['today', false],
  ['by an earlier version', true],
])('a project that was synced and slimmed %s, and then moved', (_, isEarlier) => {
  it('keeps its history and its remote, and a new project at its path has neither', async () => {
    const repo = shop();
    const [original, remote] = [filesOf(repo), join(repo.sandbox.dir, 'memories.git')];
    git(repo, 'init', '--bare', remote);
    await repo.run('sync', '--remote', remote, '--yes');
    await repo.run(...SLIM);
    if (isEarlier) asBeforeIds(repo, statSync(repo.dir).birthtimeMs);
    repo.moveTo('old-shop');
    const other = newProjectAt(repo, 'shop');
    const [pushed, others] = [git(repo, 'ls-remote', remote), filesOf(other)];

    expect(await other.run('undo', '--yes')).toContain('Nothing to undo');
    other.save('.', 'new.md', 'Of the new shop.\n', 'new');
    expect((await other.json('sync', '--yes')).remote).toBeNull();
    expect(git(repo, 'ls-remote', remote)).toBe(pushed);

    await repo.run('undo', '--yes');
    expect([filesOf(repo), filesOf(other)]).toEqual([original, others]);
    expect((await repo.json('sync', '--yes')).remote).toBe(remote);
    expect(repo.lines('.')).toEqual(['is old']);
  });
});

describe("a checkout's history", () => {
  it('is not begun by a dry run, or by a command that only reads', async () => {
    const repo = shop();
    for (const args of [[...SLIM, '--dry-run'], ['undo', '--list'], ['undo', '--yes'], ['report']])
      await repo.run(...args);
    expect(existsSync(stateOf(repo))).toBe(false);
    await repo.run('sync', '--dry-run');
    expect(existsSync(repo.path('.git/memfleet-id'))).toBe(false);
  });

  it('is in no clone and no copy, and a copy keeps its own when the first has gone', async () => {
    const repo = shop();
    await repo.run(...SLIM);
    commit(repo);
    git(repo, 'clone', '.', '../clone');
    const [clone, copy] = [beside(repo, 'clone'), copyOf(repo, 'copy')];
    expect([await commandsOf(clone), await commandsOf(copy)]).toEqual([[], []]);
    await copy.run('init', '--yes');
    expect(await commandsOf(repo)).toEqual(['slim']);
    rmSync(repo.dir, { recursive: true });
    expect([await commandsOf(clone), await commandsOf(copy)]).toEqual([[], ['init']]);
  });

  it('follows a project with no git through a move and a `git init`', async () => {
    const repo = shop({ hasGit: false });
    await aMomentLater();
    repo.sandbox.write({ 'notes.txt': '' });
    await repo.run(...SLIM);
    repo.moveTo('old-shop');
    mkdirSync(join(repo.sandbox.dir, 'shop'));
    expect([await commandsOf(repo), await commandsOf(beside(repo, 'shop'))]).toEqual([['slim'], []]);
    commit(repo);
    await repo.run('init', '--yes');
    const elsewhere = copyOf(repo, 'on-another-disk');
    rmSync(repo.dir, { recursive: true });
    expect(await commandsOf(elsewhere)).toEqual(['init', 'slim']);
  });

  it('is found again if its record is damaged', async () => {
    const repo = shop();
    await repo.run(...SLIM);
    writeFileSync(join(stateOf(repo), readdirSync(stateOf(repo))[0] as string, 'checkout.json'), '{');
    expect(await commandsOf(repo)).toEqual(['slim']);
  });

  it('puts no memory back where a new project at the old path would read it', async () => {
    const repo = Repo.with();
    await repo.run('split', '--yes');
    repo.moveTo('moved');
    const other = newProjectAt(repo, 'repo');
    expect(await refusal(repo, 'undo')).toMatch(/^needs-answer: .* another project, in .*repo\./);
    renameSync(other.dir, `${other.dir}-aside`);
    await repo.run('undo', '--yes');
    expect(repo.lines('ann')).toContain('of ann');
  });
});

describe('a change that git has put away', () => {
  it('is refused on main, and undone on its branch', async () => {
    const repo = shop();
    const original = filesOf(repo);
    git(repo, 'checkout', '-b', 'lean');
    await repo.run(...SLIM);
    commit(repo);
    git(repo, 'checkout', 'main');
    expect(await refusal(repo, 'undo')).toMatch(/^needs-answer: .*on the branch lean.*--force/);
    for (const name of [SCOUT, 'CLAUDE.md']) repo.sandbox.write({ [name]: 'Written anew on main.\n' });
    commit(repo);
    expect(await refusal(repo, 'undo')).toContain('on the branch lean');
    git(repo, 'checkout', 'lean');
    await repo.run('undo', '--yes');
    expect(filesOf(repo)).toEqual(original);
  });

  it('is refused where its stores could be emptied, but its settings are in the stash', async () => {
    const repo = Repo.with();
    commit(repo);
    await repo.run('split', '--yes');
    git(repo, 'stash', '--include-untracked');
    expect(await refusal(repo, 'undo')).toContain("in git's stash");
  });

  it('is undone where a squash has brought it, while its branch lives on', async () => {
    const repo = shop();
    const original = filesOf(repo);
    git(repo, 'checkout', '-b', 'lean');
    await repo.run(...SLIM);
    commit(repo);
    git(repo, 'checkout', 'main');
    git(repo, 'merge', '--squash', 'lean');
    commit(repo);
    await repo.run('undo', '--yes');
    expect(filesOf(repo)).toEqual(original);
  });

  it('counts as undone only with --force, once it was thrown away', async () => {
    const repo = shop();
    await repo.run(...SLIM);
    git(repo, 'checkout', '.');
    git(repo, 'clean', '-fd');
    expect(await refusal(repo, 'undo')).toContain('none of the slim to undo is in these files');
    await repo.run('undo', '--force', '--yes');
    expect(await repo.run('undo', '--yes')).toContain('Nothing to undo');
  });
});

describe('a split whose repo was copied', () => {
  it.each(['beside it', 'beside it, with its agents renamed', 'far away, where a session ran'])(
    'is not undone unasked, and names the copy %s',
    async (where) => {
      const repo = Repo.with();
      await repo.run('split', '--yes');
      const copy = copyOf(repo, where.startsWith('far') ? 'home/work/copy' : 'copy');
      if (where.startsWith('far')) copy.addSession('later', 'agents/ann');
      for (const name of where.endsWith('renamed') ? ['ann', 'bob'] : [])
        renameSync(copy.path(`agents/${name}`), copy.path(`agents/${name}2`));
      expect(await refusal(repo, 'undo')).toMatch(
        new RegExp(
          `^needs-answer: ann2? and bob2? in the checkout \\S*${basename(copy.dir)} would lose 3 memories.*--force`,
        ),
      );
      rmSync(copy.dir, { recursive: true });
      await repo.run('undo', '--yes');
      expect(repo.lines('.')).toContain('of ann');
    },
  );
});

describe('undo <n>', () => {
  it('takes back one move from before another, and then that one', async () => {
    const repo = Repo.with();
    await repo.run('split', '--unassigned', 'keep', '--yes');
    repo.save('.', 'k.md', 'Kept.\n', 'kept');
    const start = snapshot(repo.sandbox.dir);
    await repo.run('memory', 'move', 'r.md', '--to', 'ann', '--yes');
    await repo.run('memory', 'move', 'u.md', '--to', 'ann', '--yes');
    await repo.run('undo', '2', '--yes');
    expect([repo.lines('.'), repo.lines('ann')]).toEqual([
      ['of the root', 'kept'],
      ['of ann', 'of nobody'],
    ]);
    expect(await refusal(repo, 'undo', '2')).toContain('change 2 is undone already');
    await repo.run('undo', '--yes');
    expect([repo.lines('.').sort(), repo.lines('ann')]).toEqual([
      ['kept', 'of nobody', 'of the root'],
      ['of ann'],
    ]);
    expect(Object.keys(snapshot(repo.sandbox.dir))).toEqual(Object.keys(start));
  });

  it('takes back a split from under a hook in the same settings', async () => {
    const repo = Repo.with({ 'agents/ann/CLAUDE.md': '@SOUL.md\n', 'agents/ann/SOUL.md': 'You are Ann.\n' });
    for (const command of ['split', 'pointers', 'distill']) await repo.run(command, '--yes');
    await repo.run('undo', repo.dir, '1', '--yes');
    expect(repo.lines('ann')).toHaveLength(4);
    expect(await repo.run('report', '--show', 'main', '--agent', 'ann')).toContain('You are Ann.');
  });

  it('names the later change that builds on it', async () => {
    const repo = Repo.with({ '$MEMORY/MEMORY.md': '- A bare line\n' });
    await repo.run('split', '--unassigned', 'keep', '--yes');
    await repo.run('memory', 'move', 'A bare*', '--to', 'ann', '--yes');
    await repo.run('memory', 'move', 'A bare*', '--to', 'bob', '--yes');
    expect(await refusal(repo, 'undo', '1')).toMatch(
      /^unsafe-change: .*2 \(memory move, .* 3 \(.*Undo change 3 first/,
    );
    expect(await refusal(repo, 'undo', '2', '--force')).toMatch(/3 \(memory move, through .*MEMORY\.md/);
    expect(await refusal(repo, 'undo', '9')).toContain('no change 9');
  });

  it('gives no memory back to an agent that was retired since', async () => {
    const repo = Repo.with();
    await repo.run('split', '--unassigned', 'keep', '--yes');
    await repo.run('memory', 'move', 'b.md', '--to', 'ann', '--yes');
    await repo.run('agent', 'retire', 'bob', '--yes');
    expect(await refusal(repo, 'undo', '2')).toContain('3 (agent retire');
  });

  it('still takes a directory, even one whose name is a number', async () => {
    const repo = shop();
    await repo.run(...SLIM);
    mkdirSync(repo.path('1'));
    expect(await refusal(repo, 'undo', '1')).toContain('could be a change or the directory');
    expect(await refusal(repo, 'undo', 'a', 'b')).toMatch(/^usage/);
    expect(await repo.run('undo', '1', '.', '--dry-run')).toContain('Undo the slim');
    repo.moveTo('2024');
    expect(await beside(repo, '.').run('undo', '2024', '--yes')).toContain('Undone.');
  });
});

it('folds an index that a split fills, and leaves none of that after an undo', async () => {
  const notes = Array.from({ length: 230 }, (_, at) => `n${at}.md`);
  const repo = Repo.with({
    '$MEMORY/MEMORY.md': notes.map((name) => `- [Note](${name}) — of ann\n`).join(''),
    ...Object.fromEntries(notes.map((name) => [`$MEMORY/${name}`, noteBy('ann', name)])),
  });
  expect(await repo.run('split', '--yes', '--unassigned', 'keep')).toMatch(/Fold \d+ entries of ann's index/);
  const store = repo.store('ann');
  appendFileSync(join(store, 'MEMORY.md'), '- Saved since.\n');
  await repo.run('undo', '--yes');
  expect([readdirSync(store).sort(), textAt(join(store, 'MEMORY.md'))]).toEqual([
    ['.memfleet.json', 'MEMORY.md'],
    '- Saved since.\n',
  ]);
  expect(repo.lines('.')).toHaveLength(230);
});

it('reports no stranded shared store after an eject, until somebody saves in it', async () => {
  const repo = Repo.with();
  await repo.run('split', '--yes');
  await repo.run('memory', 'share', 'r.md', '--yes');
  await repo.run('eject', '--yes');
  expect(await repo.findings()).not.toContain('warning memory-stranded');
  await aMomentLater();
  appendFileSync(join(repo.store('ann'), '../_shared/MEMORY.md'), '- Saved in another checkout.\n');
  expect(await repo.findings()).toContain('warning memory-stranded');
});
