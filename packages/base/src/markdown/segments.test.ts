import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { expect, it } from 'vitest';
import { bodyStart } from './frontmatter.ts';
import { findImports } from './imports.ts';
import { outline } from './outline.ts';
import { endOf, parseSegment, startOf } from './parse.ts';
import { parseWhole } from './parse-whole.ts';
import { findPointers } from './pointers.ts';
import { segmentsOf } from './segments.ts';
import { type MarkdownSource, sourceOf } from './source.ts';
import { visibleText } from './visible.ts';

const STARTS = [
  '',
  '',
  '',
  '',
  '',
  '- ',
  '- ',
  '* ',
  '1. ',
  '1) ',
  '> ',
  '# ',
  '  ',
  '   ',
  '    ',
  '\t',
  '  - ',
  '| ',
];
const WORDS = [
  '```',
  '````',
  '~~~',
  '```js',
  '<!--',
  '-->',
  '<!-- c -->',
  '<!-- @c.md -->',
  '<div>',
  '</div>',
  '<pre>',
  '</pre>',
  '---',
  '===',
  '-',
  '|',
  '| - |',
  'word',
  'word',
  'é',
  '@a.md',
  '@b_c.md',
  '@_d_',
  '`x`',
  '`@y`',
  '`y @z`',
  '`',
  '``',
  '*',
  '& ',
  '_',
  '\\',
  '[',
  '](z)',
  '[a]: b',
  '[A]',
  '[ @x.md ][a]',
  '&amp;',
  '#',
  '`p.md` (persona: read it when',
  '',
];
const line = fc
  .tuple(
    fc.constantFrom(...STARTS),
    fc.array(fc.constantFrom(...WORDS), { maxLength: 3 }),
    fc.constantFrom(' ', ' ', ''),
  )
  .map(([start, words, gap]) => start + words.join(gap));
const documents = fc
  .tuple(
    fc.array(fc.oneof({ arbitrary: line, weight: 3 }, { arbitrary: fc.constant(''), weight: 1 }), {
      maxLength: 9,
    }),
    fc.constantFrom('\n', '\n', '\r\n'),
  )
  .map(([lines, ending]) => lines.join(ending));
const RUNS = { seed: 1, numRuns: Number(process.env.RUNS ?? 2_000) };

/** Lists may be divided, and a block may end before or after the line endings that follow it. */
const shapeOf =
  (body: string) =>
  (node: Nodes): unknown[] => {
    const children = 'children' in node ? node.children.flatMap(shapeOf(body)) : [];
    return node.type === 'list'
      ? children
      : [
          node.type,
          body
            .slice(startOf(node), endOf(node.type === 'listItem' ? (node.children.at(-1) ?? node) : node))
            .replace(/^\s+|[\s>]+$/g, ''),
          children,
        ];
  };

it.each([false, true])('parses in segments as it does whole, with tables: %s', (tables) => {
  fc.assert(
    fc.property(documents, (body) => {
      // After indented code, remark misses some lists that it finds at the start of a segment.
      fc.pre(!/^(?: {4}|\t)/m.test(body) || parseWhole(body).children.every(({ type }) => type !== 'code'));
      const inSegments = [...segmentsOf(body)].flatMap((segment) => parseSegment(body, segment, { tables }));
      expect(inSegments.flatMap(shapeOf(body))).toEqual(
        parseWhole(body, { tables }).children.flatMap(shapeOf(body)),
      );
    }),
    RUNS,
  );
});

it('finds the same imports, pointers and comments without the parser as with it', () => {
  fc.assert(
    fc.property(documents, (text) => {
      const source = sourceOf(text);
      // Text with a mark in it is never taken for plain.
      const whole: MarkdownSource = {
        ...source,
        segmentsWith: () => [
          { start: 0, end: source.body.length, text: '<', tree: () => parseWhole(source.body) },
        ],
      };
      for (const read of [findImports, findPointers, visibleText]) expect(read(source)).toEqual(read(whole));
    }),
    RUNS,
  );
});

it('never lets two passages overlap, or leaves text outside them', () => {
  fc.assert(
    fc.property(documents, (text) => {
      let end = bodyStart(text);
      for (const passage of outline(text)) {
        expect(passage.start).toBeGreaterThanOrEqual(end);
        expect(text.slice(end, passage.start).trim()).toBe('');
        end = passage.end;
      }
      expect(text.slice(end).trim()).toBe('');
    }),
    RUNS,
  );
});
