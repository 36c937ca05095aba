// Files in one folder that are copies of each other, for different clients.
import {
  isFile,
  lineEndingOf,
  memoize,
  memoizeWeakly,
  pathIn,
  readText,
  uniqueBy,
  withoutBom,
  wordsOf,
} from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { linesIn } from '@memfleet/model/clients';
import { diffArrays } from 'diff';

/** In order of preference. The first of these in a folder counts as the source, since the most clients read it. */
export const INSTRUCTION_NAMES = [
  'AGENTS.md',
  'CLAUDE.md',
  '.claude/CLAUDE.md',
  'GEMINI.md',
  '.github/copilot-instructions.md',
];
/** What each client's `init` writes about the file itself. It is no rule, so its wording does not matter. */
const ABOUT_ITSELF = /^(?:# .*\b(?:AGENTS|CLAUDE|GEMINI|Copilot)\b.*|This file provides guidance to .*)$/i;
const LEAST_OVERLAP = 0.5;

export interface Twin {
  path: string;
  source: string;
}

const ownLinesIn = (text: string) => linesIn(withoutBom(text)).filter((line) => !ABOUT_ITSELF.test(line));

/** The share of the longer text's different words that the other has too. */
const likenessOf = (a: Set<string>, b: Set<string>) =>
  [...a].filter((word) => b.has(word)).length / Math.max(a.size, b.size, 1);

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

const namesClient = (line: string) => /claude|codex|gemini|copilot|opencode|AGENTS\.md/i.test(line);

interface Difference {
  /** The lines that only the source has, and those that only the copy has. */
  inSource: string[];
  inCopy: string[];
  /** Pairs of lines that word the same thing differently: the source's, then the copy's. */
  rivals: [string, string][];
  /** The source with the copy's own lines added. */
  merged: string;
}

export function differenceOf(source: string, copy: string): Difference {
  const [ours, theirs] = [source, withoutBom(copy)].map((text) => text.trimEnd().split(/\r?\n/)) as [
    string[],
    string[],
  ];
  const [known, copied] = [source, copy].map((text) => new Set(ownLinesIn(text))) as [
    Set<string>,
    Set<string>,
  ];
  const [inSource, inCopy] = [
    [...known].filter((line) => !copied.has(line)),
    [...copied].filter((line) => !known.has(line)),
  ];
  const parts = diffArrays(ours, theirs, { comparator: (a, b) => a.trim() === b.trim() });
  const own = (lines: string[] = [], among: string[]) =>
    lines.map((line) => line.trim()).filter((line) => among.includes(line));
  const inPlace = parts.flatMap(({ removed, value }, at): [string, string][] => {
    const [[was], [now]] = [
      own(value, inSource),
      own(parts[at + 1]?.added ? parts[at + 1]?.value : [], inCopy),
    ];
    return removed && was && now ? [[was, now]] : [];
  });
  const wordsIn = memoize((line: string) => new Set(wordsOf(line.toLowerCase())));
  const moved = inCopy.slice(0, 100).flatMap((line): [string, string][] => {
    const rival = inSource
      .slice(0, 100)
      .find((other) => likenessOf(wordsIn(line), wordsIn(other)) >= LEAST_OVERLAP);
    return rival ? [[rival, line]] : [];
  });
  let next = 0;
  const isNew = (line: string) => inCopy.includes(line.trim()) || /^@\S+$/.test(line.trim());
  const merged = parts.flatMap(({ added, value }) => {
    if (added) return value.some(isNew) ? value.filter((line) => !ABOUT_ITSELF.test(line.trim())) : [];
    next += value.length;
    return ours.slice(next - value.length, next);
  });
  const ending = lineEndingOf(source);
  return {
    inSource,
    inCopy,
    // Lines that name their own client differ on purpose, so they come last.
    rivals: uniqueBy([...moved, ...inPlace], ([was]) => was).sort(
      (a, b) => Number(a.every(namesClient)) - Number(b.every(namesClient)),
    ),
    merged: merged.length === ours.length ? source : merged.join(ending) + ending,
  };
}
