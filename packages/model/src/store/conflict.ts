// A merge that cannot choose keeps both versions and marks them. The mark is part of the text, so the agent sees it and
// it reaches every machine.

import { visibleLines } from '../hook-script/index.ts';

const MARK = / ?\(conflict ([0-9a-f]{4}): [^()\n]*\)/g;

/** The versions of one conflict share its id. */
export const conflictMark = (id: string, advice: string): string => `(conflict ${id}: ${advice})`;

export const conflictsIn = (text: string): { id: string; offset: number }[] =>
  text.includes('(conflict ')
    ? [...text.matchAll(MARK)].map(({ 1: id = '', index: offset }) => ({ id, offset }))
    : [];

export const withoutConflict = (text: string): string => text.replace(MARK, '');

/** Where the first conflict starts that a merge by git has left in a text. Markers in a code fence do not count. */
export const gitConflictIn = (text: string): number | undefined =>
  text.includes('\n>>>>>>> ')
    ? [...visibleLines(text)].find(({ line, fenced }) => !fenced && /^<{7} /.test(line))?.start
    : undefined;
