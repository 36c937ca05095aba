import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sumOf } from '@memfleet/base/files';

/** One project of `needs.json`. A section that a subagent neither needs nor may need is of no use to it. */
export interface Labels {
  sections: [file: string, firstLine: number, lastLine: number][];
  subagents: Record<string, { needs: number[]; may: number[] }>;
}

/** In chars of whole lines. */
export interface Score {
  needed: number;
  neededAndGiven: number;
  useless: number;
  uselessAndSpared: number;
}

export function labelsBeside(samples: string): Record<string, Labels> {
  const file = join(dirname(samples), 'needs.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** The client hides a file's frontmatter and its comments from every thread, so they count for nothing. */
function linesOf(text: string): string[] {
  const blank = (hidden: string) => hidden.replace(/.+/g, '');
  return text
    .replaceAll('\r\n', '\n')
    .replace(/^---\n[\s\S]*?\n---\n/, blank)
    .replace(/^ {0,3}<!--[\s\S]*?-->/gm, blank)
    .split('\n')
    .map((line) => line.trim());
}

/** Scores all the text that a subagent is `given`, by nothing but the labels and the project's files in `dir`. */
export function scoreOf(
  { sections, subagents }: Labels,
  subagent: string,
  dir: string,
  given: string,
): Score {
  const arrived = new Set(given.split('\n').map((line) => line.trim()));
  const { needs = [], may = [] } = subagents[subagent] ?? {};
  const linesAt = (isCounted: (index: number) => boolean) =>
    sections.flatMap(([file, first, last], index) =>
      isCounted(index) ? linesOf(readFileSync(join(dir, file), 'utf8')).slice(first - 1, last) : [],
    );
  const needed = linesAt((index) => needs.includes(index));
  const useless = linesAt((index) => !needs.includes(index) && !may.includes(index));
  return {
    needed: sumOf(needed, (line) => line.length),
    neededAndGiven: sumOf(needed, (line) => (arrived.has(line) ? line.length : 0)),
    useless: sumOf(useless, (line) => line.length),
    uselessAndSpared: sumOf(useless, (line) => (arrived.has(line) ? 0 : line.length)),
  };
}

/** The shares of several scores together, and the least that one subagent gets of what it needs. */
export const sharesOf = (scores: Score[]) => ({
  given: sumOf(scores, (one) => one.neededAndGiven) / sumOf(scores, (one) => one.needed),
  leastGiven: Math.min(...scores.map((one) => (one.needed > 0 ? one.neededAndGiven / one.needed : 1))),
  spared: sumOf(scores, (one) => one.uselessAndSpared) / sumOf(scores, (one) => one.useless),
});
