import { unescape as percentDecoded } from 'node:querystring';
import { lineAt, memoizeWeakly, unique } from '@memfleet/files';
import { findLinkTargets } from '@memfleet/markdown';

const MAY_BE_TARGET =
  /\]\([ \t]*(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))+))|^ {0,3}\[[^\]\n]+\]:[ \t]*<?([^\s>]+)/gm;
const NAMES_A_FILE = /(?:\.[A-Za-z]\w{0,9}|\/)$/;
const IS_ELSEWHERE = /^(?:[A-Za-z][\w+.-]*:|\/\/|www\.)/;

/** The file or directory that a link names, less its fragment or line number. Undefined for a URL or a placeholder. */
function pathOf(target: string): string | undefined {
  const path = percentDecoded(target.replace(/[#?].*|:\d+(?:[-:]\d+)?$/, ''));
  return NAMES_A_FILE.test(path) && !IS_ELSEWHERE.test(path) && !/[*\0]|\.{3}|…/.test(path)
    ? path
    : undefined;
}

/** Found without parsing, which is slow. Some may be in code or comments. */
export const likelyLinksIn = memoizeWeakly(({ text }: { text: string }): string[] =>
  unique(
    [...text.matchAll(MAY_BE_TARGET)].flatMap(
      (match) => pathOf(match[1] ?? match[2] ?? match[3] ?? '') ?? [],
    ),
  ),
);

/** The line on which each path is first linked to. */
export const linksIn = memoizeWeakly(({ text }: { text: string }): Map<string, number> => {
  const lines = new Map<string, number>();
  for (const { written, start } of findLinkTargets(text)) {
    const path = pathOf(written);
    if (path && !lines.has(path)) lines.set(path, lineAt(text, start));
  }
  return lines;
});
