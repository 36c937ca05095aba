// Files in one folder that are copies of each other, for different clients.
import { dirname, resolve } from 'node:path';
import { isFile, memoize, memoizeWeakly, pathIn, readText, uniqueBy } from '@memfleet/base/files';
import { type Fleet, readDocument } from '@memfleet/model';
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

export const twinsIn = memoizeWeakly((fleet: Fleet) =>
  memoize((dir: string): Twin[] => {
    const { files } = fleet;
    const paths = INSTRUCTION_NAMES.map((name) => pathIn(dir, ...name.split('/'))).filter((path) =>
      isFile(files, path),
    );
    // Claude Code loads both CLAUDE.md files, so `duplicate-context` reports that case.
    if (paths.every((path) => path.endsWith('CLAUDE.md'))) return [];
    const texts = uniqueBy(paths, (path) => files.realPath(path)).map((path) => ({
      path,
      lines: ownLinesIn(readText(files, path) ?? ''),
    }));
    const imports = (file: string, target: string) =>
      readDocument(fleet, file)?.imports.some(({ path }) => resolve(dirname(file), path) === target);
    return texts.flatMap(({ path, lines }, at) => {
      // A file that imports the other adds to it, unless it has nothing to add.
      const source = texts
        .slice(0, at)
        .find(
          (other) =>
            areCopies(other.lines, lines) &&
            !imports(other.path, path) &&
            (!imports(path, other.path) || lines.every((line) => other.lines.includes(line))),
        );
      return source ? { path, source: source.path } : [];
    });
  }),
);
