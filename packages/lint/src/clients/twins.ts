// Files in one folder that are copies of each other, for different clients.
import { isFile, memoize, memoizeWeakly, pathIn, readText, uniqueBy } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { LEAST_OVERLAP, ownLinesIn } from './difference.ts';

/** In order of preference. The first of these in a folder counts as the source, since the most clients read it. */
export const INSTRUCTION_NAMES = [
  'AGENTS.md',
  'CLAUDE.md',
  '.claude/CLAUDE.md',
  'GEMINI.md',
  '.github/copilot-instructions.md',
];

export interface Twin {
  path: string;
  source: string;
}

function areCopies(one: string[], other: string[]): boolean {
  const lines = new Set(one);
  const inBoth = other.filter((line) => lines.has(line) && !/^(?:#|```)/.test(line)).length;
  const shorter = Math.min(
    ...[one, other].map((all) => all.filter((line) => !/^(?:#|```)/.test(line)).length),
  );
  return inBoth > 0 && inBoth >= shorter * LEAST_OVERLAP;
}

export const twinsIn = memoizeWeakly(({ files }: Fleet) =>
  memoize((dir: string): Twin[] => {
    const paths = INSTRUCTION_NAMES.map((name) => pathIn(dir, ...name.split('/'))).filter((path) =>
      isFile(files, path),
    );
    // Claude Code loads both CLAUDE.md files, so `duplicate-context` reports that case.
    if (paths.every((path) => path.endsWith('CLAUDE.md'))) return [];
    const texts = uniqueBy(paths, (path) => files.realPath(path)).map((path) => ({
      path,
      lines: ownLinesIn(readText(files, path) ?? ''),
    }));
    return texts.flatMap(({ path, lines }, at) => {
      const source = texts.slice(0, at).find((other) => areCopies(other.lines, lines));
      return source ? { path, source: source.path } : [];
    });
  }),
);
