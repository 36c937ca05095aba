import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { Symlink } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { splitFleet, topic } from './testing.ts';

const UNSORTED = expect.stringMatching(/^- \[Unsorted memories\]\(unsorted\/MEMORY\.md\) — /);
const linesOf = (text: string | undefined) => text?.trimEnd().split('\n');
const STORE = {
  '$MEMORY/MEMORY.md':
    '- [A](a.md) — one\n- [B](b.md) — two\n- [R](r.md) — three\n- [U](u.md) — four\n- An inline fact.\n',
  '$MEMORY/a.md': topic('a'),
  '$MEMORY/b.md': '---\r\ndescription: odd: [yaml\r\noriginSessionId: b\r\n---\r\nB',
  '$MEMORY/r.md': topic('repo'),
  '$MEMORY/u.md': topic('expired'),
};

it('moves each memory to its owner, and copies the unowned behind one line', async () => {
  const fleet = splitFleet(STORE);
  utimesSync(fleet.path('$MEMORY/a.md'), 1_000, 1_000);
  await fleet.split();
  expect(fleet.storeOf('a')).toMatch(/\/\.claude\/memfleet\/repo-\w{8}\/a-\w{8}$/);
  expect(fleet.storeOf('repo')).toBe(fleet.path('$MEMORY'));
  expect(linesOf(fleet.read('a'))).toEqual([UNSORTED, '- [A](a.md) — one']);
  expect(fleet.read('b', 'b.md')).toBe(STORE['$MEMORY/b.md']);
  expect(fleet.read('b', 'unsorted/MEMORY.md')).toBe('- [U](u.md) — four\n- An inline fact.\n');
  expect(fleet.read('b', 'unsorted/u.md')).toBe(topic('expired'));
  expect(fleet.read('repo')).toBe('- [R](r.md) — three\n- [U](u.md) — four\n- An inline fact.\n');
  expect(fleet.read('repo', 'a.md')).toBeUndefined();
  expect(statSync(`${fleet.storeOf('a')}/a.md`).mtimeMs).toBe(1_000_000);
  expect(statSync(fleet.storeOf('a')).mode & 0o777).toBe(0o700);
  expect(fleet.plan().changes).toEqual([]);
});

it('brings back no copy that an agent deleted, and leaks nothing that the root saves later', async () => {
  const fleet = splitFleet(STORE);
  await fleet.split();
  rmSync(`${fleet.storeOf('a')}/unsorted`, { recursive: true });
  fleet.write({ '$MEMORY/later.md': topic(undefined) });
  expect(fleet.plan().changes).toEqual([]);
});

it('splits one agent at a time', async () => {
  const fleet = splitFleet(STORE);
  await fleet.split({}, ['a']);
  expect(fleet.read('b')).toContain('[B]');
  expect(fleet.read('b')).not.toContain('[A]');
  await fleet.split({}, ['b']);
  expect(linesOf(fleet.read('b'))).toEqual([UNSORTED, '- [B](b.md) — two']);
});

it.each(['\n', '\r\n'])('splits a free-form index with %j line endings', async (ending) => {
  const ended = (text: string) => text.replaceAll('\n', ending);
  const fleet = splitFleet({
    '$MEMORY/MEMORY.md': ended(
      '# Memory\n\n## Tools\n* [A](<my a.md>)\n  * a child\n* [B](b.md)\n\n## Hosts\n\n| Host | Notes |\n|---|---|\n| x | [B2](sub/b%202.md) |\n| y | see `a2.md` |\n\n## Group\n- Deploys\n  - [[a3]]\n  - [R](r.md)\n',
    ),
    ...Object.fromEntries(
      ['my a', 'a2', 'a3', 'b', 'sub/b 2'].map((name) => [
        `$MEMORY/${name}.md`,
        topic(name.includes('a') ? 'a' : 'b'),
      ]),
    ),
    '$MEMORY/r.md': topic('repo'),
  });
  await fleet.split();
  expect(fleet.read('a')).toBe(
    ended(
      '# Memory\n\n## Tools\n* [A](<my a.md>)\n  * a child\n\n## Hosts\n\n| Host | Notes |\n|---|---|\n| y | see `a2.md` |\n\n## Group\n- Deploys\n  - [[a3]]\n',
    ),
  );
  expect(fleet.read('b')).toBe(
    ended(
      '# Memory\n\n## Tools\n* [B](b.md)\n\n## Hosts\n\n| Host | Notes |\n|---|---|\n| x | [B2](sub/b%202.md) |\n',
    ),
  );
  expect(fleet.read('repo')).toBe(ended('# Memory\n\n## Group\n- Deploys\n  - [R](r.md)\n'));
});

it('merges into a store that has files, and overwrites nothing', async () => {
  const fleet = splitFleet({
    ...STORE,
    '~/stores/a/MEMORY.md': '- [Mine](a.md)',
    '~/stores/a/a.md': 'mine',
    'agents/a/.claude/settings.json': { autoMemoryDirectory: '~/stores/a' },
  });
  await fleet.split({ unassigned: 'copy' });
  expect(linesOf(fleet.read('a'))).toEqual([UNSORTED, '- [Mine](a.md)', '- [A](a-2.md) — one']);
  expect([fleet.read('a', 'a.md'), fleet.read('a', 'a-2.md')]).toEqual(['mine', topic('a')]);
});

it('follows no link out of the store', async () => {
  const fleet = splitFleet({
    '$MEMORY/MEMORY.md': '- [Up](../../../../x.md)\n- [L](l.md)\n',
    '~/x.md': topic('a'),
    '$MEMORY/l.md': new Symlink('../../../../x.md'),
  });
  const { notes } = await fleet.split();
  expect(readFileSync(fleet.path('~/x.md'), 'utf8')).toBe(topic('a'));
  expect(notes).toContainEqual({ level: 'warning', message: expect.stringContaining('not regular files') });
});

describe('where the stores go', () => {
  it('is never the repo', () => {
    expect(() => splitFleet(STORE).plan({ memoryRoot: 'stores' })).toThrow('inside the repo');
  });

  it('is never behind a link', async () => {
    const fleet = splitFleet({ '~/real/.keep': '', '~/link': new Symlink('real') });
    await fleet.split({ memoryRoot: '~/link' });
    expect(JSON.parse(readFileSync(fleet.path('agents/a/.claude/settings.json'), 'utf8'))).toEqual({
      autoMemoryDirectory: expect.stringMatching(/^~\/real\/a-\w{8}$/),
    });
  });

  it('is written where it wins', async () => {
    const fleet = splitFleet({
      '.claude/settings.local.json': { autoMemoryDirectory: '~/shared' },
      'agents/a/.claude/settings.local.json': { autoMemoryDirectory: 'relative' },
    });
    await fleet.split({ memoryRoot: '~/stores' });
    expect(['repo', 'a', 'b'].map((name) => fleet.storeOf(name).replace(/-\w{8}$/, ''))).toEqual(
      ['~/shared', '~/stores/a', '~/stores/b'].map(fleet.path),
    );
  });

  it('cannot be one settings file that two agents link to', () => {
    const link = new Symlink('../../../shared.json');
    const fleet = splitFleet({
      'shared.json': {},
      'agents/a/.claude/settings.json': link,
      'agents/b/.claude/settings.json': link,
    });
    expect(() => fleet.plan()).toThrow('would win over the one that a needs');
  });
});
