import fc from 'fast-check';
import { toString as plainText } from 'mdast-util-to-string';
import { expect, it } from 'vitest';
import { parseWhole } from './parse-whole.ts';
import { plainItem } from './plain-item.ts';

const WORDS = [
  'a',
  'é',
  '笔',
  ' ',
  ' ',
  '\u00a0',
  '`x y`',
  '`',
  '_',
  'b_c',
  '—',
  '!',
  '(',
  ')',
  '#',
  '|',
  '*',
  '1.',
  '& ',
  '&amp;',
  '[',
  ']',
  '[x]',
];
const words = fc.array(fc.constantFrom(...WORDS), { maxLength: 5 }).map((some) => some.join(''));
const line = fc
  .tuple(fc.boolean(), words, words, words, fc.constantFrom('', '\n', '\r\n\r\n'))
  .map(([hasLink, title, url, rest, end]) => `- ${hasLink ? `[${title}](${url})` : title}${rest}${end}`);

const urlsIn = (tree: object) => JSON.stringify(tree).match(/"url":"[^"]*"/g);

it('reads a plain bullet as remark does', () => {
  const read = fc.sample(line, { seed: 1, numRuns: 6_000 }).flatMap((text) => {
    const item = plainItem(text, { start: 0, end: text.length });
    return item ? [{ text, item }] : [];
  });
  expect(read.length).toBeGreaterThan(300);
  for (const { text, item } of read) {
    const whole = parseWhole(text, { tables: true });
    expect([text, plainText(item), urlsIn(item)]).toEqual([text, plainText(whole), urlsIn(whole)]);
  }
});

it('leaves brackets to remark only if the document defines their label', () => {
  const text = '- See [the plan] and [[notes]].\n';
  const itemIn = (body: string) => plainItem(body, { start: 0, end: text.length });
  expect(itemIn(text)).toBeDefined();
  expect(itemIn(`${text}\n[the plan]: plan.md\n`)).toBeUndefined();
});
