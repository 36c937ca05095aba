import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { createSandbox, type Sandbox, Symlink, seededRandom, type Tree } from '@memfleet/sandbox';
import { describe, expect, it, onTestFinished } from 'vitest';
import { memfleet } from '../support/cli.ts';
import { HEAP_LIMIT, PAST_LIMITS, SMALL_FLEET } from './past-limits.ts';

const COMMANDS = [['lint'], ['migrate', '--yes', '--accept-suggestions']];

async function outcomesIn(sandbox: Sandbox, commands = COMMANDS) {
  onTestFinished(() => rmSync(sandbox.dir, { recursive: true }));
  const outcomes = [];
  for (const args of commands)
    outcomes.push(await memfleet(sandbox, args, { variables: { NODE_OPTIONS: HEAP_LIMIT } }));
  return outcomes;
}

async function expectNoCrash(sandbox: Sandbox): Promise<void> {
  for (const { code, stderr } of await outcomesIn(sandbox, [['report'], ...COMMANDS])) {
    expect(stderr).not.toContain('unexpected error');
    expect([0, 1, 2]).toContain(code);
    if (code === 2) expect(stderr).toContain(sandbox.dir);
  }
}

it.each(Object.entries(PAST_LIMITS))(
  'refuses with "%s", names the place and writes nothing',
  async (words, tree) => {
    const sandbox = createSandbox({ ...SMALL_FLEET, ...tree() });
    for (const { code, stderr } of await outcomesIn(sandbox)) {
      expect(stderr).toContain(words);
      expect(stderr).toContain(sandbox.dir);
      expect(code).toBe(2);
    }
    expect(existsSync(sandbox.path('~/.local'))).toBe(false);
  },
);

it.each<[string, () => Tree]>([
  [
    'a note of brackets',
    () => ({ '$MEMORY/deploys.md': '[['.repeat(1_000_000) + ']('.repeat(1_000_000), '$MEMORY/b.md': '' }),
  ],
  ['a note of frontmatter', () => ({ '$MEMORY/deploys.md': `---\n${'key: [\n'.repeat(200_000)}---\n` })],
  ['an index of brackets past its cap', () => ({ '$MEMORY/MEMORY.md': '['.repeat(190_000) })],
  [
    'a hook that prints one file 3,000 times',
    () => ({
      'agents/a/big.md': 'x'.repeat(2 ** 20),
      'agents/a/.claude/settings.json': {
        hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `cat${' big.md'.repeat(3_000)}` }] }] },
      },
    }),
  ],
])('gets through %s', (_, tree) => expectNoCrash(createSandbox({ ...SMALL_FLEET, ...tree() })));

const PLACES = [
  '.memfleetrc.json',
  '.claude/rules/a.md',
  'agents/a/CLAUDE.md',
  'agents/a/SOUL.md',
  'agents/a/.claude/settings.json',
  '$MEMORY/MEMORY.md',
  '$MEMORY/deploys.md',
  '$MEMORY/../session.jsonl',
];

describe.skipIf(process.platform === 'win32').each(PLACES)('in place of %s', (place) => {
  const fleet = (content?: Tree[string]) => {
    const { [place]: _, ...others } = SMALL_FLEET;
    return createSandbox(content ? { ...others, [place]: content } : others);
  };

  it('a FIFO hangs nothing', () => {
    const sandbox = fleet();
    mkdirSync(dirname(sandbox.path(place)), { recursive: true });
    execFileSync('mkfifo', [sandbox.path(place)]);
    return expectNoCrash(sandbox);
  });

  it('an endless device hangs nothing', () => expectNoCrash(fleet(new Symlink('/dev/zero'))));

  it('a link to itself crashes nothing', () =>
    expectNoCrash(fleet(new Symlink(place.split('/').at(-1) as string))));

  it('a binary file crashes nothing', () => {
    const random = seededRandom(1);
    return expectNoCrash(fleet(Uint8Array.from({ length: 20_000 }, () => random.below(256))));
  });
});
