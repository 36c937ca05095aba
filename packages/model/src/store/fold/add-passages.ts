import { groupBy, lineEndingOf, withLineEnding } from '@memfleet/base/files';
import { ancestorsOf, applyEdits, joinPassages, type Passage } from '@memfleet/base/markdown';
import { isRuleHeading } from '../../hook-script/index.ts';
import { appended, headOf, leavesOf } from '../index-text.ts';
import { isLead, LEAD_DEPTH } from '../leads.ts';
import { outlineIndex, type Store } from '../read.ts';

type Outlined = Pick<Store, 'indexText' | 'passages'>;

/** Passages to copy from an index or a fold. */
export interface PassagesFrom {
  from: Outlined;
  passages: Passage[];
}

interface Insertion {
  /** The index of the passage that it follows, or -1. */
  after: number;
  /** Orders insertions at the same spot: text under a deeper heading goes first, and new headings last. */
  order: number;
  text: string;
}

/** Lead-ins count as headings here. */
const headingsOf = (passage: Passage) => ancestorsOf(passage).filter(({ depth }) => depth);
const keyOf = (headings: Passage[]) => headings.map(({ text }) => text).join('\0');

/**
 * The text of `to` with the passages added, each under the heading that it had. A heading that `to` lacks is added too.
 */
export function withPassagesAdded(to: Outlined, additions: PassagesFrom[], side: 'start' | 'end'): string {
  const { indexText, passages } = to;
  const headings = new Map(
    passages.flatMap((passage, at) =>
      passage.depth ? [[keyOf([...headingsOf(passage), passage]), at] as const] : [],
    ),
  );
  const lastBefore = (from: number, depth: number) => {
    const lead = isLead(passages[from]) ? passages[from] : undefined;
    const isPassed = (next: Passage | undefined) =>
      next && (next.depth ?? Number.POSITIVE_INFINITY) > depth && (!lead || ancestorsOf(next).includes(lead));
    let at = from;
    while (isPassed(passages[at + 1])) at++;
    return at;
  };

  const insertions = additions.flatMap(({ from, passages: own }) => {
    const headingsFor = (passage: Passage) => {
      const chain = headingsOf(passage);
      const known = chain.findLast((_, at) => headings.has(keyOf(chain.slice(0, at + 1))));
      const lacking = chain[known ? chain.indexOf(known) + 1 : 0];
      return { known, lacking: lacking ?? (passage.kind === 'heading' ? passage : undefined) };
    };
    const groups = groupBy(own, (passage) => {
      const { known, lacking } = headingsFor(passage);
      return `${known?.start} ${lacking?.depth}`;
    });
    return [...groups.values()].map((group): Insertion => {
      const { known, lacking } = headingsFor(group[0] as Passage);
      const join = (some: Passage[]) => joinPassages(from.indexText, from.passages, some);
      const text = join(group)
        .slice(known ? join([known]).length : 0)
        .replace(/^\s*\n/, '');
      const top = (lacking?.depth === 1 && headOf(to).length < 2 ? 0 : headOf(to).length) - 1;
      const under = known ? (headings.get(keyOf([...headingsOf(known), known])) as number) : top;
      const depth = passages[under]?.depth ?? 0;
      const own = lacking?.depth ?? LEAD_DEPTH.intro;
      const stop = !lacking || side === 'start' ? own : isLead(lacking) ? own - 1 : depth;
      const after = !lacking && side === 'start' ? under : lastBefore(under, stop);
      return { after, order: (lacking ? 10 - own : 0) - depth * 10, text };
    });
  });

  const ending = lineEndingOf(indexText || (additions[0]?.from.indexText ?? ''));
  const edits = [...groupBy(insertions, ({ after }) => after)].map(([after, own]) => {
    const [before, next] = [passages[after], passages[after + 1]];
    const textOf = (passage: Passage | undefined) =>
      passage ? [indexText.slice(passage.start, passage.end)] : [];
    const added = own.sort((a, b) => a.order - b.order).map(({ text }) => text);
    const all = [...textOf(before), ...added, ...textOf(next)];
    const joined = all.map((text, at) => (at > 0 ? gapBetween(all[at - 1] as string, text) : '') + text);
    const inner = joined.slice(before ? 1 : 0).join('');
    const start = before?.end ?? next?.start ?? indexText.length;
    const text = next
      ? inner.slice(0, inner.length - (next.end - next.start))
      : before
        ? inner
        : `${inner}\n`;
    return { start, end: next?.start ?? start, text: withLineEnding(text, ending) };
  });
  return applyEdits(indexText, edits);
}

const outlined = (indexText: string): Outlined => ({
  indexText,
  passages: outlineIndex(indexText, { withStatements: true }),
});

/** A line below the title that is no bullet. An index of bullets alone needs no parsing. */
const MAY_SCOPE = /\n[^\s*+-]|^##|^\*\*|^[^\s#*+-]/m;
const DISOWNS = /\b(?:obsolete|ignore|outdated|deprecated|superseded|archived?)\b/i;

/**
 * Adds entries at the end of an index, unless one would there come under words that are not its own and that change its
 * meaning, or its heading or lead-in is in the index already.
 */
export function withEntriesAppended(index: string, addition: string): string {
  const text = appended(index, addition);
  if (!addition || !MAY_SCOPE.test(index)) return text;
  const [whole, end] = [outlined(text), index.trimEnd().length];
  const isTakenIn = ({ links, parent, kind }: Passage) =>
    kind !== 'heading' &&
    parent &&
    parent.start < end &&
    !headOf(whole).includes(parent) &&
    (links.length === 0 || isLead(parent) || DISOWNS.test(parent.text) || isRuleHeading(parent.text));
  const known = new Set(whole.passages.flatMap((one) => (one.start < end && one.depth ? one.text : [])));
  const added = whole.passages.filter(({ start }) => start >= end);
  if (!added.some((one) => isTakenIn(one) || (one.depth && known.has(one.text)))) return text;
  const from = outlined(addition);
  return withPassagesAdded(outlined(index), [{ from, passages: leavesOf(from) }], 'end');
}

/** Blank lines count against the cap, so there is none between two items. */
const gapBetween = (above: string, below: string) =>
  /(?:^|\n)[-*+] .*(?:\r?\n[ \t]+.*)*$/.test(above) && /^[-*+] /.test(below) ? '\n' : '\n\n';
