import { seededRandom } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { listMemories } from '../list.ts';
import { planPin } from '../pin.ts';
import { project } from '../testing.ts';
import { planTidy } from './tidy.ts';

const BLOCKS: ((mark: string) => string)[] = [
  (mark) => `\n## Topic ${mark}\n`,
  (mark) => `\n### 主题 ${mark} (2026-01-1${mark.length})\n`,
  (mark) => `- Fact ${mark}`,
  (mark) => `- Fact ${mark}`,
  (mark) => `- [Deploy ${mark}](${mark}.md) — *soon*`,
  (mark) => `- Never drop ${mark}.`,
  (mark) => `* Item ${mark}\n  - child ${mark}`,
  (mark) => `\nSteps for ${mark}:\n\n1. first ${mark}\n2. second ${mark}\n`,
  (mark) => `\n\`\`\`sh\n# ${mark}\n\n- code ${mark}\n\`\`\`\n`,
  (mark) => `\n| a ${mark} | b |\n|---|---|\n| x ${mark} | 1 |\n| y ${mark} | 2 |\n`,
  (mark) => `\n<!-- ${mark} -->\n`,
  (mark) => `\nA paragraph\nabout ${mark}.\n\n---\n`,
];

const linesOf = (text: string) =>
  text
    .replace('\uFEFF', '')
    .split(/\r?\n/)
    .filter((line) => /m\d+x/.test(line));

it.each(Array.from({ length: 15 }, (_, seed) => seed + 1))(
  'loses no line of random index %i, in any order of commands',
  async (seed) => {
    const random = seededRandom(seed);
    let count = 0;
    const ending = random.pick(['\n', '\r\n']);
    const written: string[] = [];
    const more = () => {
      const text = Array.from({ length: 120 }, () => `${random.pick(BLOCKS)(`m${++count}x`)}\n`).join('');
      written.push(...linesOf(text));
      return text.replaceAll('\n', ending);
    };
    const start = random.pick(['', '\uFEFF# Memory\n\n', '---\nname: x\n---\n', '# A\n\n- one\n\n# B\n\n']);
    const repo = project({ '$MEMORY/MEMORY.md': start.replaceAll('\n', ending) + more() });

    for (let round = 0; round < 2; round++) {
      const { notes } = await repo.apply(planTidy);
      const { stores, memories } = listMemories(repo.fleet());
      const texts = repo.filesOf('repo').map((file) => repo.read('repo', file));
      const present = texts.flatMap(linesOf).map((line) => line.replace(' (pinned)', ''));
      expect(written.filter((line) => !present.includes(line))).toEqual([]);
      const isContext = (line: string) =>
        /^#+ [T主]|^\| a |^Steps for /.test(line) || !written.includes(line);
      expect(present.filter((line, at) => !isContext(line) && present.indexOf(line) !== at)).toEqual([]);
      // A lead-in stands once over its steps in each file that has some of them, and nowhere else.
      for (const lines of texts.map(linesOf)) {
        const steps = lines.flatMap((line) => /^\d\. \w+ (m\d+x)/.exec(line)?.[1] ?? []);
        expect(lines.filter((line) => line.startsWith('Steps for '))).toEqual(
          [...new Set(steps)].map((mark) => `Steps for ${mark}:`),
        );
      }
      if (ending === '\r\n') expect(texts.join('')).not.toMatch(/[^\r]\n/);
      expect(stores[0]?.isFull).toBe(false);
      if (notes.length === 0)
        expect(memories.filter(({ standing, loads }) => standing && !loads)).toEqual([]);
      expect(planTidy(repo.fleet()).summary).toEqual([]);

      const folded = random.pick(memories.filter(({ state }) => state === 'folded'));
      await repo.apply((fleet) => planPin(fleet, [folded]));
      expect(
        listMemories(repo.fleet()).memories.filter(({ standing, loads }) => standing === 'pinned' && loads)
          .length,
      ).toBe(round + 1);
      repo.write({ '$MEMORY/MEMORY.md': repo.read('repo') + more() });
    }
  },
);
