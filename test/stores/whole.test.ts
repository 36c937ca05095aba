import { chownSync, existsSync, lstatSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Symlink, snapshot } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { noteBy, Repo } from './fleet.ts';

const replaceIn = (repo: Repo, name: string, file: string, old: string, text: string) =>
  repo.save(name, file, repo.read(name, file).replace(old, text));

describe("the user's decision", () => {
  it.each([
    ['all', ['.', 'ann', 'bob']],
    ['repo', ['.']],
  ])('to give a memory to %s stands at the next split', async (owner, holders) => {
    const repo = Repo.with();
    await repo.run('split', '--yes', '--assign', `a*=${owner}`);
    if (holders.includes('ann')) replaceIn(repo, 'ann', 'a.md', 'Apples', 'Apricots');
    const before = snapshot(repo.sandbox.home);
    expect(await repo.run('split', '--yes')).toContain('Nothing to change');
    expect(snapshot(repo.sandbox.home)).toEqual(before);
    expect(['.', 'ann', 'bob'].filter((name) => repo.lines(name).includes('of ann'))).toEqual(holders);
    expect(await repo.findings()).toEqual([]);
  });

  it('waits for an agent that is split later, and can be changed', async () => {
    const repo = Repo.with();
    await repo.run('split', '--yes', '--agent', 'ann', '--assign', 'u.md=ann,bob', '--assign', 'a.md=all');
    await repo.run('split', '--yes');
    expect([repo.lines('.'), repo.lines('bob')]).toEqual([
      ['of ann', 'of the root'],
      ['of ann', 'of bob', 'of nobody'],
    ]);
    replaceIn(repo, 'ann', 'a.md', 'Apples', 'Apricots');
    await repo.run('split', '--yes', '--assign', 'a.md=ann');
    expect([repo.lines('.'), repo.lines('ann')]).toEqual([['of the root'], ['of ann', 'of nobody']]);
    expect(repo.read('ann', 'a.md')).toContain('Apricots');
  });
});

describe('an edit before an undo', () => {
  const INLINE = {
    '$MEMORY/MEMORY.md': '- [A](a.md) — of ann\n- Inline — first words\n- [R](r.md) — of the root\n',
  };
  const ASSIGN = ['--assign', 'Inline*=ann'];

  it.each([[[]], [['--merge-back']]])('is the one version after undo %j and migrate', async (flags) => {
    const repo = Repo.with(INLINE);
    await repo.run('migrate', '--yes', ...ASSIGN);
    replaceIn(repo, 'ann', 'a.md', 'Apples', 'Apricots');
    replaceIn(repo, 'ann', 'MEMORY.md', 'first words', 'better words');
    replaceIn(repo, 'ann', 'unsorted/u.md', 'Unknown', 'Known');
    await repo.run('undo', '--yes', ...flags);
    await repo.run('migrate', '--yes');
    expect([repo.lines('ann'), repo.lines('.')]).toEqual([['of ann', 'better words'], ['of the root']]);
    const texts = JSON.stringify(snapshot(repo.store('ann')));
    expect(texts.match(/Apples|Apricots|Unknown\.|Known\./g)).toEqual(['Apricots', 'Known.']);
  });

  it('takes the place of the old wording with --merge-back', async () => {
    const repo = Repo.with(INLINE);
    await repo.run('split', '--yes', ...ASSIGN);
    replaceIn(repo, 'ann', 'MEMORY.md', 'first words', 'better words');
    replaceIn(repo, 'ann', 'MEMORY.md', 'of ann', 'by ann');
    await repo.run('undo', '--yes', '--merge-back');
    expect(repo.read('.')).toBe('- [A](a.md) — by ann\n- Inline — better words\n- [R](r.md) — of the root\n');
  });
});

describe('a link', () => {
  it.each([
    ['./x.md', 'x.md', 'x-2.md'],
    ['notes/x.md#top', 'notes/x.md', 'notes/x-2.md#top'],
    ['<my x.md> "Title"', 'my x.md', '<my%20x-2.md> "Title"'],
  ])(
    'written as (%s) follows its file when an undo finds the name taken',
    async (written, file, relinked) => {
      const repo = Repo.with({
        '$MEMORY/MEMORY.md': `- [x](${written}) — old\n`,
        [`$MEMORY/${file}`]: noteBy('ann', 'Old.'),
      });
      await repo.run('split', '--yes');
      repo.save('.', file, 'New.\n', 'new');
      await repo.run('undo', '--yes');
      expect(repo.read('.')).toBe(`- [x](${relinked}) — old\n- [Note](${file}) — new\n`);
      expect(repo.read('.', file.replace('.md', '-2.md'))).toContain('Old.');
    },
  );

  it('follows a renamed file from any entry or topic file, and is named if it cannot', async () => {
    const repo = Repo.with({
      '$MEMORY/MEMORY.md': '- [A](a.md) and [X](x.md) — two\n- [X](x.md) — one\n',
      '$MEMORY/x.md': noteBy('ann', 'Moved.'),
      '$MEMORY/sub/y.md': noteBy('ann', '[x](../x.md), [[x|it]], `[x](../x.md)`, [b](../b.md)'),
      '~/m/ann/x.md': 'There before.\n',
      'agents/ann/.claude/settings.json': { autoMemoryDirectory: '~/m/ann' },
    });
    expect(await repo.run('split', '--yes')).toMatch(/1 link will cross.*sub\/y\.md → b\.md/);
    expect(repo.read('ann')).toContain('- [A](a.md) and [X](x-2.md) — two\n- [X](x-2.md) — one\n');
    expect(repo.read('ann', 'sub/y.md')).toContain(
      '[x](../x-2.md), [[x-2|it]], `[x](../x.md)`, [b](../b.md)',
    );
  });

  it.each([
    ['- ann-笔记.md — x', 'ann-笔记.md'],
    ['- 详见ann.md — x', 'ann.md'],
    ['- [x](ann (old).md) — x', 'ann (old).md'],
    ['- `my notes.md` — x', 'my notes.md'],
    ['- [x](cafe\u0301.md) — x', 'caf\u00e9.md'],
    ['- [x][ref] — x\n\n[ref]: far.md', 'far.md'],
  ])('in %j moves with its file', async (line, file) => {
    const repo = Repo.with({ '$MEMORY/MEMORY.md': `${line}\n`, [`$MEMORY/${file}`]: noteBy('ann', 'Hers.') });
    await repo.run('split', '--yes', '--unassigned', 'keep');
    expect([repo.read('ann'), repo.read('.')]).toEqual([`${line}\n`, '']);
    expect(repo.read('ann', file)).toContain('Hers.');
  });

  it('from the home or the root of the disk becomes relative', async () => {
    const repo = Repo.with();
    const store = repo.store('.');
    repo.save(
      '.',
      'MEMORY.md',
      `- [A](~${store.slice(repo.sandbox.home.length)}/a.md) — x\n- [B](${store}/b.md) — y\n`,
    );
    await repo.run('split', '--yes', '--unassigned', 'keep');
    expect([repo.read('ann'), repo.read('bob')]).toEqual(['- [A](a.md) — x\n', '- [B](b.md) — y\n']);
  });

  it('to a file that cannot move stays with it, and a warning says why', async () => {
    const index = '- [C](café.md) — x\n- [L](l.md) — y\n';
    const repo = Repo.with({ '$MEMORY/MEMORY.md': index, '$MEMORY/l.md': new Symlink('u.md') });
    writeFileSync(Buffer.from(join(repo.store('.'), 'café.md'), 'latin1'), noteBy('ann', 'Coffee.'));
    expect(await repo.run('split', '--yes', '--assign', '**=ann')).toMatch(
      /warning: .*names that are not UTF-8.*caf.\.md and l\.md/,
    );
    expect(repo.read('.')).toBe(index);
  });
});

it.skipIf(process.getuid?.() !== 0)("leaves a user's files theirs when root runs it", async () => {
  const repo = Repo.with({ 'agents/ann/CLAUDE.md': '@SOUL.md\n', 'agents/ann/SOUL.md': 'You are Ann.\n' });
  const { dir, home } = repo.sandbox;
  const below = (top: string) => [
    top,
    ...readdirSync(top, { recursive: true, encoding: 'utf8' }).map((name) => join(top, name)),
  ];
  for (const path of [home, repo.dir].flatMap(below)) chownSync(path, 1234, 5678);
  const strangers = () =>
    below(dir)
      .slice(1)
      .filter((path) => lstatSync(path).uid !== 1234 || lstatSync(path).gid !== 5678);
  await repo.run('migrate', '--yes', '--memory-root', join(dir, 'stores'));
  expect([repo.lines('ann'), strangers()]).toEqual([['of ann'], []]);
  await repo.run('undo', '--yes');
  expect([existsSync(join(dir, 'stores')), strangers()]).toEqual([false, []]);
});

it('says what each agent will forget, the standing memories first', async () => {
  const repo = Repo.with({
    '$MEMORY/MEMORY.md':
      '- [A](a.md) — apples\n- [B](b.md) — berries\n- [F](f.md) — never deploy on Fridays\n- [T](t.md) — short answers\n',
    '$MEMORY/f.md': noteBy('bob', 'No pager.'),
    '$MEMORY/t.md': noteBy('root', 'Be brief.', 'feedback'),
  });
  const { forgotten } = await repo.json('split');
  expect(forgotten.find(({ agent }: { agent: string }) => agent === 'ann')).toMatchObject({
    loaded: 4,
    count: 3,
    standing: 2,
    memories: [{ id: 'f.md', owners: ['bob'] }, { id: 't.md' }, { id: 'b.md', isStanding: false }],
  });
  const plan = await repo.run('migrate', '--dry-run');
  expect(plan).toMatch(
    /ann 3 of the 4 that load today, 2 of them standing\n +standing +F — never deploy on Fridays +goes to bob/,
  );
  await repo.run('migrate', '--yes', '--assign', /--assign '(.*?)'/.exec(plan)?.[1] ?? '');
  expect(repo.lines('ann')).toContain('never deploy on Fridays');
});

it('adopts every store that --from names', async () => {
  const repo = Repo.with({ '~/one/MEMORY.md': '- One — first\n', '~/two/MEMORY.md': '- Two — second\n' });
  await repo.run('split', '--yes', '--from', '~/one', '--from', '~/two', '--unassigned', 'bob');
  expect(repo.lines('bob')).toEqual(['of bob', 'of nobody', 'first', 'second']);
});

it.each([
  ['its new owner', ['--unassigned', 'bob'], 'MEMORY.md'],
  ['no owner', [], 'unsorted/MEMORY.md'],
])('undoes an adoption, and keeps the copy for %s if the adopted store is gone', async (_, flags, index) => {
  const repo = Repo.with({
    '~/old/MEMORY.md': '- One — first\n- [Two](two.md) — second\n',
    '~/old/two.md': 'The second in full.\n',
  });
  await repo.run('split', '--yes', '--from', '~/old', ...flags);
  const texts = () => Object.values(snapshot(join(repo.sandbox.home, '.claude'))).join();
  const adopted = ['- One', '[Two](two.md)', 'The second in full.'];
  rmSync(join(repo.sandbox.home, 'old'), { recursive: true });
  expect(await repo.run('undo', '--yes')).toContain('no longer has 2 memories that came from it');
  expect(adopted.filter((text) => !texts().includes(text))).toEqual([]);
  expect(repo.lines('ann')).toEqual(expect.arrayContaining(['of ann', 'of bob']));

  await repo.run('split', '--yes');
  expect(repo.read('bob', index)).toContain('- One — first\n- [Two](two.md) — second\n');
});
