import { describe, expect, it } from 'vitest';
import { formatPointer, frontmatterOf, MarkdownLimitError, readInstructions } from './index.ts';

// Which forms are imports is settled by the real client, in test/conformance.
describe('an import', () => {
  const spans = (text: string) =>
    readInstructions(text).imports.map(({ path, start, end }) => [path, text.slice(start, end)]);

  it.each([
    ['See @a.md.', 'a.md', '@a.md'],
    ['@a.md#part, then', 'a.md', '@a.md#part'],
    ['@my\\ notes.md', 'my notes.md', '@my\\ notes.md'],
    ['\uFEFF---\r\na: b\r\n---\r\n> one\r\n>@a.md\r\n', 'a.md', '@a.md'],
    ['\uFEFF😀 **@./日本.md**', './日本.md', '@./日本.md'],
  ])('in %j has its exact span', (text, path, written) => {
    expect(spans(text)).toEqual([[path, written]]);
  });

  it('inside a code span says where the span ends', () => {
    expect(readInstructions('- `cat @a.md now` twice').imports).toMatchObject([{ start: 7, markupEnd: 17 }]);
  });
});

it.each(['SOUL.md', 'a b/$x "y".md', 'back`tick.md', '@a`.md'])(
  'finds the pointer to %s again, and no import',
  (path) => {
    const { pointers, imports } = readInstructions(
      `- ${formatPointer({ path, kind: 'persona', fromRoot: true })}`,
    );
    expect(pointers).toMatchObject([
      { path: expect.stringContaining(path), kind: 'persona', fromRoot: true },
    ]);
    expect(imports).toEqual([]);
  },
);

it('takes a pointer in a fence for an example', () => {
  expect(readInstructions('```\n`a.md` (persona: read it when lost)\n```').pointers).toEqual([]);
});

it.each([
  ['valid YAML', '---\nname: a\nmetadata:\n  id: 1e3x\n---\n', { name: 'a', metadata: { id: '1e3x' } }],
  [
    'invalid YAML',
    '\uFEFF---\r\ndescription: a: b: [\r\nmetadata:\r\n\tid: "x"\r\n---\r\n',
    { description: 'a: b: [', id: 'x' },
  ],
  ['dashes in a value', '---\ndescription: a --- b\nid: x\n---\n', { description: 'a --- b', id: 'x' }],
  ['none', '# Title\n---\nid: x\n---\n', {}],
])('reads frontmatter with %s', (_, text, fields) => {
  expect(frontmatterOf(text)).toEqual(fields);
});

it('refuses nesting that would overflow the stack', () => {
  expect(() => readInstructions(`${'> '.repeat(5_000)}@a.md`)).toThrow(MarkdownLimitError);
});
