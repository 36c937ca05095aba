import { memoize } from '@memfleet/files';
import { soundsLikeRule } from '@memfleet/hooks';
import { ancestorsOf, outline, type Passage } from '@memfleet/markdown';
import { withTagsAsHeadings } from './tags.ts';

/** The least that a core can take from a source: a passage, or a sentence of a long paragraph. */
export interface Excerpt {
  source: string;
  passage: Passage;
  /** Word for word. */
  text: string;
  /** What stood between it and the excerpt before, in the same paragraph. */
  joint?: string;
  /** The headings above it, outermost first. */
  headings: Passage[];
  /** What it makes no sense without, such as the line that introduces its list. */
  needs: Excerpt[];
  /** From a `<!-- memfleet:… -->` marker on it, or on a heading above it. */
  marked?: { as: 'keep' | 'drop'; directly: boolean };
}

const LONG_PARAGRAPH = 600;
const MARKER = /[ \t]*<!--\s*memfleet:(keep|drop)\s*-->/g;
const STARTS_LIST = /^\r?\n *(?:[-*+]|\d+[.)]) /;
/** Making one takes 15 ms, which lint should not pay. */
const segmenter = memoize((granularity: 'sentence') => new Intl.Segmenter('en', { granularity }));

/** A line that announces what follows: it ends in a colon or an arrow, or is nothing but bold. */
export const isLeadIn = ({ passage, text }: Excerpt): boolean =>
  passage.kind === 'paragraph' && (/[:：→][*_\s]*$/.test(text) || /^(\*\*|__)[^*_\n]+\1$/.test(text.trim()));

export function excerptsOf(source: string, original: string): Excerpt[] {
  const text = withTagsAsHeadings(original);
  const excerpts: Excerpt[] = [];
  const marks = new Map<Passage, 'keep' | 'drop'>();
  let pendingMark: 'keep' | 'drop' | undefined;
  let leadIn: Excerpt | undefined;
  let tableHead: Excerpt | undefined;

  for (const passage of outline(text)) {
    const raw = text.slice(passage.start, passage.end).replace(/\r\n?/g, '\n');
    const mark = ([...raw.matchAll(MARKER)][0]?.[1] as typeof pendingMark) ?? pendingMark;
    pendingMark = passage.kind === 'comment' ? mark : undefined;
    if (passage.kind === 'comment') continue;
    if (mark) marks.set(passage, mark);
    const previous = excerpts.at(-1);
    const continuesBlock = previous?.passage.kind === passage.kind && passage.kind === 'item';
    if (previous !== leadIn && !continuesBlock && passage.kind !== 'row') leadIn = undefined;
    if (passage.kind === 'heading' || passage.kind === 'divider') {
      leadIn = undefined;
      continue;
    }

    const markedAbove = ancestorsOf(passage).findLast((above) => marks.has(above));
    const as = mark ?? (markedAbove && marks.get(markedAbove));
    const headings = ancestorsOf(passage).filter(({ kind }) => kind === 'heading');
    const needs = [leadIn, passage.kind === 'row' ? tableHead : undefined].filter(
      (needed) => needed !== undefined,
    );
    const written = passage.kind === 'code' ? raw : raw.replace(MARKER, '');
    const pieces =
      passage.kind === 'paragraph' && written.length > LONG_PARAGRAPH
        ? sentencesOf(written)
        : [{ text: written }];
    for (const piece of pieces) {
      excerpts.push({
        source,
        passage,
        headings,
        needs,
        marked: as && { as, directly: mark !== undefined },
        ...piece,
      });
    }

    const last = excerpts.at(-1) as Excerpt;
    if (passage.kind === 'table-head') tableHead = last;
    // A list with no blank line above it spells out the rule that it follows.
    const opensList =
      passage.kind === 'paragraph' && STARTS_LIST.test(text.slice(passage.end, passage.end + 8));
    if (isLeadIn(last) || (opensList && soundsLikeRule(last.text))) leadIn = last;
  }
  return excerpts;
}

/** Never cuts inside bold, a code span or brackets. */
function sentencesOf(paragraph: string): { text: string; joint?: string }[] {
  const isOpen = (text: string) =>
    ['**', '`'].some((mark) => text.split(mark).length % 2 === 0) ||
    text.split(/[([]/).length > text.split(/[)\]]/).length;
  const pieces: { text: string; joint?: string }[] = [];
  let start = 0;
  let joint: string | undefined;
  for (const { index, segment } of segmenter('sentence').segment(paragraph.replaceAll('\n', ' '))) {
    const end = index + segment.length;
    const whole = paragraph.slice(start, end);
    // The segmenter also ends a sentence at a quoted question: `ask "why?" and wait`.
    const goesOn = isOpen(whole) || /^[\p{Ll},;—–]/u.test(paragraph.slice(end, end + 2));
    if (end < paragraph.length && whole.length < LONG_PARAGRAPH * 4 && goesOn) continue;
    pieces.push({ text: whole.trimEnd(), joint });
    joint = whole.slice(whole.trimEnd().length);
    start = end;
  }
  return pieces;
}
