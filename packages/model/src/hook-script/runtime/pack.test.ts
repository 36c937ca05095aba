import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HOOK_CAP, pack } from './pack.mjs';

const packed = (texts: Record<string, string | undefined>, hooks = Number.POSITIVE_INFINITY) =>
  pack(
    { name: 'persona', hooks, files: Object.keys(texts).map((path) => ({ path })) },
    (path) => texts[path],
  );
const numbered = (count: number) =>
  Array.from({ length: count }, (_, index) => `- Habit number ${index} is a mild one.`);

it('prints a small file whole, less what an import would hide', () => {
  const text =
    '\uFEFF---\r\nsecret: 1\r\n---\r\n# A\r\n<!-- two\r\nlines -->\r\nText <!-- inline -->\r\n\r\n```\r\n<!-- code -->\r\n\r\n```\r\n';
  expect(packed({ 'a.md': text }).parts).toEqual([
    'Your persona.\n\nFrom a.md:\n\n# A\nText <!-- inline -->\n\n```\n<!-- code -->\n\n```',
  ]);
});

it('prints the rest when a file is missing', () => {
  expect(packed({ 'a.md': undefined, 'b.md': 'B' }).parts).toEqual([
    'Your persona.\n\n(a.md is missing or unreadable.)\n\nFrom b.md:\n\nB',
  ]);
});

it('labels each part, and repeats the headings and table head that it starts under', () => {
  const rows = numbered(400).map((line) => `| ${line} |`);
  const { parts } = packed({ 'a.md': `# A\n\n## Table\n\n| k |\n|---|\n${rows.join('\n')}` });
  expect(parts[1]).toMatch(
    /^Your persona, part 2 of 2\.\n\nFrom a\.md:\n\n# A\n\n## Table\n\n\| k \|\n\|---\|\n\| - Habit/,
  );
});

it('puts hard rules first, with a notice, when the files have outgrown their hooks', () => {
  const lines = numbered(500);
  const { parts, omittedLines } = packed(
    { 'a.md': `## Habits\n${lines.join('\n')}\n- Never shout.\n## Red lines\n- Data stays here.` },
    1,
  );
  expect(parts).toHaveLength(1);
  expect(parts[0]).toMatch(/Never shout\.[\s\S]*## Red lines\n- Data stays here\.[\s\S]*Habit number 0 /);
  expect(lines.filter((line) => !parts[0]?.includes(line))).toHaveLength(omittedLines);
  expect(parts[0]).toContain(`(${omittedLines} more lines did not fit. Read the rest in a.md.`);
});

it('never passes the cap, and loses no line when it has hooks enough', () => {
  const line = fc
    .tuple(
      fc.constantFrom('', '# ', '### ', '- ', '  ', '| ', '```', '|---|'),
      fc.constantFrom('x', 'я ', '😀', ''),
      fc.constantFrom(0, 1, 40, 900, 4_000, 12_000),
    )
    .map(([start, unit, count]) => start + unit.repeat(count));
  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 25 }),
      fc.constantFrom(1, 2, Number.POSITIVE_INFINITY),
      (lines, hooks) => {
        const { parts } = packed({ 'a.md': lines.join('\n') }, hooks);
        expect(parts.filter((part) => part.length > HOOK_CAP || /\p{Surrogate}/u.test(part))).toEqual([]);
        const shortLines = hooks > 2 ? lines.filter((text) => text.length < 5_000) : [];
        expect(
          shortLines.filter((text) => text.trim() && !parts.some((part) => part.includes(text.trim()))),
        ).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});
