import { encodingProblem, lineEndingOf, withLineEnding, withoutBom } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { conflictMark, noteFrom, opensSection } from '@memfleet/model/store';
import { mergeLinesWith, withAdditionsInPlace } from '../plan/index.ts';
import { conflictId } from './fates.ts';
import { type Contents, mapSides, type Sides } from './tree.ts';

/** The client sets this at every save, so both sides always change it. */
const MODIFIED = /(?<=^ *modified: *)\S.*/m;

export const isUtf8 = (id: string, contents: Contents): boolean =>
  !encodingProblem(contents.bytes(id) as Uint8Array);

/** An editor may have changed the line endings or the BOM, which is no edit of any line. */
export const plain = (text: string): string => withLineEnding(withoutBom(text), '\n');

/** A plain text, with the line endings and the BOM of `model`. */
export const inFormOf = (model: string, text: string): string =>
  model.slice(0, model.length - withoutBom(model).length) + withLineEnding(text, lineEndingOf(model));

/** Whether two versions of a file differ at most in their line endings and their BOM. */
export function isSameText(one: string | undefined, other: string | undefined, contents: Contents): boolean {
  if (one === undefined || other === undefined || one === other) return one === other;
  return (
    isUtf8(one, contents) &&
    isUtf8(other, contents) &&
    plain(contents.text(one)) === plain(contents.text(other))
  );
}

/**
 * Merges a topic file by line. Where both sides have changed a line, both versions stay, between conflict marks.
 * Undefined if the file is not UTF-8, if a file other than Markdown would need marks, or if the sides are different
 * memories with the same name.
 */
export function mergeNote(
  name: string,
  ids: Sides<string>,
  contents: Contents,
): { id: string; hasConflict: boolean } | undefined {
  if (!Object.values(ids).every((id) => isUtf8(id, contents))) return undefined;
  const texts = mapSides(ids, (id) => plain(contents.text(id)));
  // One side has deleted the memory, and saved another under its name.
  const [ours, theirs] = [texts.ours, texts.theirs].map((text) => noteFrom(text).originSessionId);
  if (ours && theirs && ours !== theirs) return undefined;
  let hasConflict = false;
  const bothOf = (ours: string[], theirs: string[]) => {
    hasConflict = true;
    const mark = (advice: string) => `${conflictMark(conflictId([...ours, ...theirs].join('')), advice)}\n`;
    return [
      mark('two versions follow; keep one, without these three notes'),
      ...ours,
      mark('or'),
      ...theirs,
      mark('end'),
    ];
  };

  const heads = mapSides(texts, (text) => text.slice(0, bodyStart(text)));
  const [newest] = [heads.ours, heads.theirs]
    .flatMap((head) => MODIFIED.exec(head) ?? [])
    .sort()
    .reverse();
  // A mark would break the frontmatter, so a conflict there is shown at the top of the body.
  const shown: string[] = [];
  const head = mergeText(
    mapSides(heads, (text) => text.replace(MODIFIED, (own) => newest ?? own)),
    (ours, theirs) => {
      shown.push(...bothOf(ours, theirs));
      return ours;
    },
    { isFrontmatter: true },
  );
  const body = mergeText(
    mapSides(texts, (text) => text.slice(bodyStart(text))),
    bothOf,
  );
  if (hasConflict && !/\.md$/i.test(name)) return undefined;
  return { id: contents.add(inFormOf(contents.text(ids.ours), head + shown.join('') + body)), hasConflict };
}

function mergeText(
  texts: Sides<string>,
  onConflict: (ours: string[], theirs: string[]) => string[],
  { isFrontmatter = false } = {},
): string {
  const { base, ours, theirs } = texts;
  if (base === ours) return theirs;
  if (base === theirs || ours === theirs) return ours;
  const merge = mergeLinesWith((mine, old, other) => {
    if (isFrontmatter && addsSameField(mine, old, other)) return onConflict(mine, other);
    const added = withAdditions(mine, old, other) ?? withAdditions(other, old, mine);
    // Edits of neighbouring lines come as one block.
    if (added || mine.length !== old.length || other.length !== old.length)
      return added ?? onConflict(mine, other);
    const isClash = (line: string, at: number) => new Set([line, mine[at], other[at]]).size === 3;
    const [first, last] = [old.findIndex(isClash), old.findLastIndex(isClash)];
    const merged = old.map((line, at) => (line === mine[at] ? other : mine)[at] as string);
    if (first === -1) return merged;
    const both = onConflict(mine.slice(first, last + 1), other.slice(first, last + 1));
    return [...merged.slice(0, first), ...both, ...merged.slice(last + 1)];
  });
  // The line merge is written for undo. Undoing a change from theirs to the base is the same as applying their change.
  return merge({ original: theirs, applied: base, current: ours }) as string;
}

/** YAML with a field twice is invalid. */
function addsSameField(mine: string[], old: string[], other: string[]): boolean {
  const fieldsIn = (lines: string[]) => lines.flatMap((line) => /^ *[\w-]+:|^---/.exec(line) ?? []);
  return fieldsIn(mine).some((field) => fieldsIn(other).includes(field) && !fieldsIn(old).includes(field));
}

/** One side's edit of a block that the other side has only added to. */
function withAdditions(longer: string[], old: string[], edited: string[]): string[] | undefined {
  // The added lines would come under the words that have replaced their heading.
  const isRetitled = old.some((line) => opensSection(line) && !edited.includes(line));
  const next = longer.slice(longer.indexOf(old[0] as string) + old.length).find((line) => line.trim());
  if (isRetitled && next && !opensSection(next)) return undefined;
  const count = old.length === 0 ? sameStartOf(longer, edited) : 0;
  const rest = withAdditionsInPlace(longer.slice(count), old, edited.slice(count));
  return rest && [...longer.slice(0, count), ...rest];
}

/** How many lines both sides have added first. None if they end in a fence, or in a paragraph that both go on with. */
function sameStartOf(one: string[], other: string[]): number {
  const end = one.findIndex((line, at) => line !== other[at]);
  const same = end === -1 ? one : one.slice(0, end);
  const count = same.findLastIndex((line) => line.trim()) + 1;
  const next = [one[count], other[count]];
  const isAtBreak = next.includes(undefined) || next.every((line = '') => /^(?:[-*+] |\n)/.test(line));
  const isFenced = same.filter((line) => /^\s*(?:```|~~~)/.test(line)).length % 2 === 1;
  return isAtBreak && !isFenced ? count : 0;
}
