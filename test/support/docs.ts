import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs.ts';

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const textOf = (page: string): string => readFileSync(join(ROOT, page), 'utf8');

export const matches = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match[1] as string);

export const blocksIn = (page: string, language: string): string[] =>
  [...textOf(page).matchAll(/^```(\w*)\n(.*?)\n```$/gms)].flatMap(([, tag, code = '']) =>
    tag === language ? [code] : [],
  );

export const commandsIn = (page: string): string[] =>
  blocksIn(page, 'sh').flatMap((block) => block.replace(/ +#.*/g, '').split('\n'));

/** The help of each command, by its words after `memfleet`. The program's own is under the empty name. */
export async function helpTexts(
  help: (words: string[]) => Promise<string>,
  words: string[] = [],
): Promise<[string, string][]> {
  const text = await help([...words, '--help']);
  const below = matches(
    text.replace(/^(?:Arguments|Examples):\n(?: .*\n?)+/gm, ''),
    /^ {2}(?!help)([a-z]+)/gm,
  );
  const nested = await Promise.all(below.map((name) => helpTexts(help, [...words, name])));
  return [[words.join(' '), text], ...nested.flat()];
}
