import { expect, it } from 'vitest';
import { joinPassages, outline } from './index.ts';

const TEXT = `# Title

Prose over
two lines.

## Lists
- one [a](a.md)
  - child
- two

| k | v |
|---|---|
| x | 1 |
| y | [b][ref] |

\`\`\`
- fenced

still fenced
\`\`\`

[ref]: b.md
`;

const only = (text: string, ...words: string[]) => {
  const all = outline(text);
  return joinPassages(
    text,
    all,
    all.filter((passage) => words.some((word) => passage.text.includes(word))),
  );
};

it('cuts a document into passages with their links', () => {
  expect(outline(TEXT).map(({ kind, links }) => [kind, ...links].join(' '))).toEqual([
    'heading',
    'paragraph',
    'heading',
    'item a.md',
    'item',
    'table-head',
    'row',
    'row b.md',
    'code',
    'other b.md',
  ]);
});

it.each(['\n', '\r\n'])('keeps children, table heads, fences and headings with %j', (ending) => {
  const ended = (text: string) => text.replaceAll('\n', ending);
  expect(only(ended(TEXT), 'child')).toBe(ended('# Title\n\n## Lists\n- one [a](a.md)\n  - child'));
  expect(only(ended(TEXT), 'y\nb')).toBe(
    ended('# Title\n\n## Lists\n\n| k | v |\n|---|---|\n| y | [b][ref] |'),
  );
  expect(only(ended(TEXT), 'fenced')).toBe(
    ended('# Title\n\n## Lists\n\n```\n- fenced\n\nstill fenced\n```'),
  );
});

it('gives the document back when every passage is chosen', () => {
  expect(only(TEXT, '')).toBe(TEXT.trimEnd());
});

it('reads a long list that has a link definition, and resolves it', () => {
  const passages = outline(`- [First][Ref]\n${'- [a](b_c.md)\n'.repeat(3_000)}\n[ref]: first.md\n`);
  expect(passages).toHaveLength(3_002);
  expect(passages[0]?.links).toEqual(['first.md']);
});
