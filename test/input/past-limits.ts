import type { Tree } from '@memfleet/sandbox';

const SETTINGS = 'agents/a/.claude/settings.json';
const times = <Item>(count: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => item(index));
const files = (count: number, name: (index: number) => string, text = 'x'): Tree =>
  Object.fromEntries(times(count, (index) => [name(index), text]));
const withHooks = (commands: string[]) => ({
  hooks: { SessionStart: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] },
});

export const SMALL_FLEET: Tree = {
  'CLAUDE.md': '# Root\n',
  'agents/a/CLAUDE.md': '# A\n\n@SOUL.md\n',
  'agents/a/SOUL.md': '# Soul\n\nNever guess.\n',
  'agents/b/CLAUDE.md': '# B\n',
  '$MEMORY/MEMORY.md': '- [Deploys](deploys.md)\n',
  '$MEMORY/deploys.md': 'Not on Fridays.\n',
};

/** What to add to that fleet to pass each limit, by the words with which it is refused. */
export const PAST_LIMITS: Record<string, () => Tree> = {
  '33,554,432 bytes': () => ({ [SETTINGS]: ' '.repeat(33 * 2 ** 20) }),
  '134,217,728 bytes of different files': () =>
    Object.fromEntries(
      times(34, (index) => [`.claude/rules/${index}.md`, `${index}`.padEnd(4_000_000, 'x')]),
    ),
  '1,048,576 bytes of settings': () => ({ [SETTINGS]: { permissions: { allow: times(100_000, String) } } }),
  '500 levels of nesting': () => ({ [SETTINGS]: '['.repeat(100_000) }),
  '500 hooks': () => ({ [SETTINGS]: withHooks(times(501, (index) => `echo ${index}`)) }),
  "chars printed by one agent's hooks": () => ({
    [SETTINGS]: withHooks(times(400, (index) => `cat big.md; echo ${index}`)),
    'agents/a/big.md': 'x'.repeat(2 ** 20),
  }),
  '1,000 chars in one glob': () => ({ [SETTINGS]: { claudeMdExcludes: ['*a'.repeat(20_000)] } }),
  '1,000 agents': () => files(1_001, (index) => `agents/${index}/CLAUDE.md`),
  '2,000 rules and imports': () => ({ 'CLAUDE.md': times(2_001, (index) => `@${index}.md\n`).join('') }),
  '10,000 skills, commands or subagents': () => files(10_001, (index) => `.claude/agents/${index}.md`),
  '20,000 files in one memory store': () => files(20_001, (index) => `$MEMORY/${index}.md`),
  'bytes in one memory store': () => files(3, (index) => `$MEMORY/${index}.md`, 'x'.repeat(11 * 2 ** 20)),
  '32 levels of folders': () => ({ [`$MEMORY/${'d/'.repeat(33)}a.md`]: 'x' }),
  '4,194,304 chars': () => ({ '$MEMORY/MEMORY.md': 'word '.repeat(2 ** 20) }),
  '25,000 lines': () => ({ '$MEMORY/MEMORY.md': '- Fact\n'.repeat(25_001) }),
  '200,000 lines and marks': () => ({ '$MEMORY/MEMORY.md': '[['.repeat(1_000_000) }),
  'has more than 10,000 lines and marks': () => ({ 'CLAUDE.md': `@a.md ${'*a ['.repeat(6_000)}` }),
  'has more than 250,000 chars': () => ({ 'CLAUDE.md': `@a.md *b* ${'word '.repeat(60_000)}` }),
  'nest more than 100 deep': () => ({ 'CLAUDE.md': `${'> '.repeat(5_000)}@a.md` }),
};

export const HEAP_LIMIT = '--max-old-space-size=512';
