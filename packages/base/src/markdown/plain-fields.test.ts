import fc from 'fast-check';
import { CORE_SCHEMA, load } from 'js-yaml';
import { expect, it } from 'vitest';
import { plainFieldsIn } from './plain-fields.ts';

const KEYS = ['name', 'tools', 'allowed-tools', 'a_b', 'model', 'null', 'nULL', 'constructor', ' in', '# no'];
const WORDS = [
  'a',
  'Read',
  'true',
  'False',
  'null',
  'e3',
  'NaN',
  '0',
  '1e-2',
  '2026-01-31',
  '\\n',
  '1',
  'é',
  '笔',
  '😀',
  '---',
  '...',
  ' ',
  ' ',
];
const MARKS = [...':#"\'\\,[]{}&*!|>%@`-?~\t\r\n\0\x7f\x85\u00a0\u2028\ufeff'];
const value = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...WORDS), weight: 2 }, fc.constantFrom(...MARKS)), {
    maxLength: 4,
  })
  .map((some) => some.join(''));
const line = fc
  .tuple(fc.constantFrom(...KEYS), fc.constantFrom(': ', ': a', ':  ', ':'), value, fc.boolean())
  .map(([key, colon, text, isQuoted]) => `${key}${colon}${isQuoted ? `"${text}"` : text}\n`);
const nested = fc
  .tuple(fc.constantFrom('metadata:', 'metadata: ', 'a: b'), fc.constantFrom('  ', '  ', '   '), line, line)
  .map(([head, indent, first, second]) => `${head}\n  ${first}${indent}${second}`);
const item = fc
  .tuple(fc.constantFrom('  - ', '  - a', '  -', '  -  ', '   - ', '- ', '  '), value, fc.boolean())
  .map(([bullet, text, isQuoted]) => `${bullet}${isQuoted ? `"${text}"` : text}\n`);
const list = fc.array(item, { minLength: 1, maxLength: 2 }).map((items) => `paths:\n${items.join('')}`);
const yaml = fc
  .array(fc.oneof(line, nested, list), { minLength: 1, maxLength: 2 })
  .map((lines) => lines.join(''));

it('reads plain fields as js-yaml does', () => {
  const read = fc
    .sample(yaml, { seed: 1, numRuns: Number(process.env.RUNS ?? 20_000) })
    .filter(plainFieldsIn);
  expect(read.length).toBeGreaterThan(500);
  expect(read.filter((text) => text.startsWith('paths:')).length).toBeGreaterThan(100);
  for (const text of read)
    expect([text, plainFieldsIn(text)]).toEqual([text, load(text, { schema: CORE_SCHEMA })]);
});
