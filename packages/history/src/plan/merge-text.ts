import { isDeepStrictEqual } from 'node:util';
import { lineEndingOf, withLineEnding } from '@memfleet/base/files';
import { opensSection } from '@memfleet/model/store';
import { diff3Merge } from 'node-diff3';

export interface Versions<Content = string> {
  /** Before the apply. Empty if the apply made the file. */
  original: Content;
  applied: Content;
  current: Content;
}

/** Gives the file with the apply taken out and later edits kept, or undefined where the two cannot be told apart. */
export type Merge = (texts: Versions) => string | undefined;

/** Merges by line. `resolve` gets each block that both sides changed. */
export const mergeLinesWith =
  (resolve: typeof withAddedLines): Merge =>
  ({ original, applied, current }) => {
    const ending = lineEndingOf(current);
    // git may have changed the line endings since.
    const inStep = (text: string) => (lineEndingOf(applied) === ending ? text : withLineEnding(text, ending));
    // Adding to a file gives its last line an ending, which is no edit of that line.
    const lines = (text: string) =>
      (text === '' || text.endsWith('\n') ? text : text + ending).split(/(?<=\n)/).filter(Boolean);
    let merged = '';
    for (const { ok, conflict } of diff3Merge(
      lines(current),
      lines(inStep(applied)),
      lines(inStep(original)),
    )) {
      const resolved = conflict ? resolve(conflict.a, conflict.o, conflict.b) : ok;
      if (!resolved) return undefined;
      merged += resolved.join('');
    }
    return merged;
  };

export const mergeLines: Merge = mergeLinesWith(
  (...blocks) => withAdditionsInPlace(...blocks) ?? withAddedLines(...blocks),
);

/**
 * Replaces the lines that the apply wrote with those from before it, and keeps lines added around them. Undefined if
 * the apply's lines have changed.
 */
function withAddedLines(now: string[], written: string[], before: string[]): string[] | undefined {
  const at = written.length === 0 ? 0 : now.indexOf(written[0] as string);
  if (at === -1 || !isDeepStrictEqual(now.slice(at, at + written.length), written)) return undefined;
  return [...now.slice(0, at), ...before, ...now.slice(at + written.length)];
}

/** Where each section starts, with the blank line before it. None starts inside a fence or a paragraph. */
function sectionStartsIn(lines: string[]): number[] {
  let isFenced = false;
  return lines.flatMap((line, at) => {
    if (/^\s*(?:```|~~~)/.test(line)) isFenced = !isFenced;
    const isSpaced = lines[at - 1]?.trim() === '';
    return !isFenced && opensSection(line) && (isSpaced || at === 0 || line.startsWith('#'))
      ? at - Number(isSpaced)
      : [];
  });
}

const startOfSections = (lines: string[]) => sectionStartsIn(lines)[0] ?? lines.length;

/** Applies one side's edit to a block that the other side has only added to. No added line comes under other words by that. */
export function withAdditionsInPlace(
  longer: string[],
  old: string[],
  edited: string[],
): string[] | undefined {
  const merged = withAddedLines(longer, old, edited);
  const below = longer.slice(old.length === 0 ? 0 : longer.indexOf(old[0] as string) + old.length);
  const loose = below.slice(0, startOfSections(below));
  const [had, has] = [old, edited].map((lines) => sectionStartsIn(lines).length);
  if (!merged || had === has || !loose.some((line) => line.trim())) return merged;
  if (had !== 0) return undefined;
  const [above, at] = [longer.slice(0, longer.length - below.length - old.length), startOfSections(edited)];
  return [...above, ...edited.slice(0, at), ...loose, ...edited.slice(at), ...below.slice(loose.length)];
}
