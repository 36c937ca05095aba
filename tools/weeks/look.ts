import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Fact } from './world.ts';

// These read a store as an agent would, with none of memfleet's own code.

/** One index line, and the file that it leads to. */
export interface Sighting {
  index: string;
  line: string;
  file: string | undefined;
  text: string;
}

export const textAt = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

export function reachableFrom(store: string, name = 'MEMORY.md'): Sighting[] {
  const index = join(store, name);
  return textAt(index)
    .split('\n')
    .flatMap((line) => {
      const target = /\]\((.*?)\)/.exec(line)?.[1];
      const file = target && join(store, target);
      if (file?.endsWith('MEMORY.md')) return reachableFrom(dirname(file));
      const text = file ? textAt(file) : '';
      return name === 'MEMORY.md' && text.includes('foldedFrom')
        ? reachableFrom(store, target)
        : { index, line, file, text };
    });
}

/** What an agent's hooks print of the shared store, or nothing. */
export function sharedWith(dir: string, home: string): Sighting[] {
  const manifest = textAt(join(dir, '.claude/memfleet/context.json'));
  const isRun = textAt(join(dir, '.claude/settings.json')).includes('shared-memory 1');
  const store = /"store": "~(.*)"/.exec(manifest)?.[1];
  return store && isRun ? reachableFrom(join(home, store)) : [];
}

export const storesBelow = (dir: string): string[] =>
  readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('MEMORY.md'))
    .map((name) => dirname(join(dir, name)));

export const isOf = ({ mark }: Fact, { line, text }: Sighting): boolean => (line + text).includes(mark);

export const bodyOf = ({ mark, text }: Fact): string => `${mark} text ${text}.`;
export const wordsOf = ({ mark, wording }: Fact): string => `${mark} wording ${wording}.`;

export const hasNewestText = (fact: Fact, { text }: Sighting): boolean =>
  !fact.hasFile || text.includes(bodyOf(fact));
export const hasNewestWords = (fact: Fact, { line }: Sighting): boolean => line.includes(wordsOf(fact));
