import { diffLines } from '@memfleet/plan';
import { seededRandom } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import type { SlimOptions } from './slim.ts';
import { project } from './testing.ts';

const HEADINGS = [
  'Rules',
  'Delegation',
  'Examples',
  'Notes',
  'Testing',
  'Step 1',
  'Step 2',
  'Pages (web/)',
  '概要',
  'Never guess',
];
const RUNS = Number(process.env.MEMFLEET_SLIM_RUNS ?? 20);

/** Each line has a word of its own: `rule7x` in a hard rule, and `fact7x` in any other. */
function writer(seed: number) {
  const random = seededRandom(seed);
  let count = 0;
  const line = () =>
    random.below(8) === 0
      ? `Never touch rule${count++}x.`
      : `The fact${count++}x is ${'so and '.repeat(random.below(12))}so.`;
  const lines = (shape: (text: string, index: number) => string) =>
    Array.from({ length: 1 + random.below(7) }, (_, index) => shape(line(), index)).join('\n');
  const blocks = [
    () => `${'#'.repeat(1 + random.below(3))} ${random.pick(HEADINGS)}`,
    () => `## ${random.pick(HEADINGS)}`,
    () => lines((text) => text),
    () => lines((text) => `- ${text}`),
    () => `For fact${count++}x:\n${lines((text, index) => `${index + 1}. ${text}`)}`,
    () => `| A | B |\n|---|---|\n${lines((text) => `| x | ${text} |`)}`,
    () => `\`\`\`sh\n${lines((text) => `# ${text}`)}\n\`\`\``,
    () => lines((text) => `> ${text}`),
    () => `[fact${count++}x](#notes) and [more](web/a.ts)`,
    () => random.pick(['---', '<!-- a:start -->', '<!-- a:end -->']),
  ];
  return {
    random,
    text: () =>
      `Intro fact${count++}x.\n\n${Array.from({ length: 5 + random.below(25) }, () => random.pick(blocks)()).join('\n\n')}\n`,
  };
}

const wordsIn = (text: string, kind = 'fact|rule') =>
  new Set(text.match(new RegExp(`(?:${kind})\\d+x`, 'g')));

it.each(Array.from({ length: RUNS }, (_, seed) => seed + 1))(
  'keeps its promises for random instructions, over two rounds of growth: seed %i',
  async (seed) => {
    const { random, text } = writer(seed);
    const repo = project({
      'CLAUDE.md': `${text()}\n@AGENTS.md\n\n@.claude/docs/own.md\n`,
      'AGENTS.md': text(),
      '.claude/docs/own.md': text(),
      '.claude/rules/rule.md': text(),
      ...Object.fromEntries(['web/a.ts', 'api/a.ts', 'api/b.ts'].map((name) => [name, ''])),
    });
    for (const _ of [1, 2, 3]) {
      const options: SlimOptions = {
        budget: 500 + random.below(9_000),
        onDemand: random.below(3) === 0,
        via: random.pick(['hook', 'hook', 'style']),
      };
      const [main, subagent] = [repo.main(), repo.subagent()];
      const { sections } = await repo.slim(options);
      const deferred = sections
        .filter(({ place }) => place !== 'keep' && place !== 'main')
        .map(({ goesTo }) => repo.read(goesTo));
      const [mainNow, subagentNow] = [
        wordsIn([repo.main(), ...(options.onDemand ? deferred : [])].join()),
        wordsIn(repo.subagent()),
      ];
      expect([...wordsIn(main)].filter((word) => !mainNow.has(word))).toEqual([]);
      expect([...wordsIn(subagent, 'rule')].filter((word) => !subagentNow.has(word))).toEqual([]);
      const again = repo.plan(options).changes.filter(({ path }) => !path.endsWith('.cjs'));
      expect(diffLines(again, String).slice(0, 40).join('\n')).toBe('');
      repo.write({ 'CLAUDE.md': `${repo.read('CLAUDE.md')}\n${text()}` });
    }
  },
);
