import { groupBy } from '@memfleet/files';
import { ancestorsOf, type Passage } from '@memfleet/markdown';
import { type Raw, stepNumberOf, TAG_LINE } from './blocks.ts';

/** The top heading that names the file. A banner may stand before it. */
export function titleOf(all: Passage[]): Passage | undefined {
  const headings = all.filter(({ kind }) => kind === 'heading');
  const [first, second, third] = headings.filter(({ parent }) => !parent);
  const isBanner = second !== undefined && headings[1] === second && !third;
  const top = isBanner ? second : second ? undefined : first;
  return top?.depth === 1 && headings.filter(({ parent }) => parent === top).length > Number(isBanner)
    ? top
    : undefined;
}

/** The heading that starts a passage's section. */
export function openerOf(all: Passage[], raw: Raw): (passage: Passage) => Passage | undefined {
  const headings = all.filter(({ kind }) => kind === 'heading');
  const hasSteps = (parent: Passage | undefined, below: Passage[]) =>
    (parent?.depth ?? 0) > 1 && below.filter(({ text }) => stepNumberOf(text) !== undefined).length > 1;
  const procedures = new Set(
    [...groupBy(headings, ({ parent }) => parent)].flatMap(([parent, below]) =>
      hasSteps(parent, below) ? parent : [],
    ),
  );
  const wrappers = wrappedIn(all, raw);
  return (passage) => {
    if (wrappers.has(passage)) return wrappers.get(passage);
    const above = [...ancestorsOf(passage), passage].filter(({ kind }) => kind === 'heading');
    return above.find((heading) => procedures.has(heading)) ?? above.at(-1);
  };
}

/**
 * Maps each passage inside a pair of XML tags to the first heading between them, so that the pair moves as one section.
 * A pair around most of the file is ignored.
 */
function wrappedIn(all: Passage[], raw: Raw): Map<Passage, Passage> {
  const wrappers = new Map<Passage, Passage>();
  const open = new Map<string, number>();
  for (const [index, passage] of all.entries())
    for (const [, slash, tag = ''] of passage.kind === 'code' ? [] : raw(passage).matchAll(TAG_LINE)) {
      const inside = slash ? all.slice(open.get(tag) ?? index, index + 1) : [];
      if (!slash) open.set(tag, index);
      const [first, heading] = [inside[0], inside.find(({ kind }) => kind === 'heading')];
      if (!first || !heading || passage.end - first.start > (all.at(-1)?.end ?? 0) / 2) continue;
      for (const one of inside) wrappers.set(one, heading);
      for (const one of inside.slice(0, inside.indexOf(heading))) one.parent = heading.parent;
    }
  return wrappers;
}
