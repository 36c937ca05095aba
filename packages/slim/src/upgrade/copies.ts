import { groupBy, uniqueBy } from '@memfleet/base/files';
import { outline } from '@memfleet/base/markdown';
import { isLeadIn, type Part } from './tree.ts';
import { mostAlike } from './weave.ts';

const EXCERPT_NOTE = '_Excerpt from `';

const rootOf = (part: Part): Part => (part.parent ? rootOf(part.parent) : part);

/**
 * Whether two passages are under the same headings. Only the levels that both have are compared, since an untitled file
 * may have gone under another file's headings.
 */
const hasSameHeadings = ({ parent: a }: Part, { parent: b }: Part): boolean =>
  !a?.parent || !b?.parent || (a.plain === b.plain && hasSameHeadings(a, b));

/** Its lines and sentences, which are the units that slim cut excerpts into. */
export const fragmentsOf = (text: string): string[] =>
  text
    .split(/[\r\n]|(?<=[.!?][*_"'”’)\]]{0,4})\s|(?<=[。！？][*_」』）]{0,3})(?![*_」』）])/)
    .map((fragment) => fragment.replace(/^\s*(?:[-*+] )?/, '').trim())
    .filter(Boolean);

/** Whether a passage says nothing that the other does not, in the same order. */
function isExcerptOf(whole: Part, part: Part): boolean {
  if (whole.kind !== part.kind) return false;
  const all = fragmentsOf(whole.key);
  let at = 0;
  for (const fragment of fragmentsOf(part.key)) {
    at = all.indexOf(fragment, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/**
 * Replaces each excerpt with the passage that it was cut from, so that the two merge. Returns the pairs that differ
 * because one was edited. `texts` are the files with slim's notes still in them, and `known` are the passages from
 * before slim.
 */
export function expandExcerpts(
  parts: Part[],
  texts: string[],
  known: Part[],
  made: string[],
): [Part, Part][] {
  const isMade = (part: Part) => made.includes(rootOf(part).file);
  const noted = new Set(
    texts.flatMap((text) =>
      (text.includes(EXCERPT_NOTE) ? outline(text) : [])
        .filter(({ start }) => text.startsWith(EXCERPT_NOTE, start))
        .map(({ parent }) => parent?.text ?? ''),
    ),
  );
  // One note stands for all the steps of a procedure, each of which may have a heading.
  const isNoted = ({ parent }: Part) =>
    [parent, ...(parent?.parent?.children ?? [])].some((one) => one && noted.has(one.plain));
  const keys = new Set(known.map(({ key }) => key));
  const sections = groupBy(
    parts.filter((part) => part.kind !== 'heading' && isNoted(part)),
    ({ parent }) => parent?.plain,
  );
  return [...sections].flatMap(([heading = '', section]) => {
    const othersOf = (part: Part) =>
      section.filter(
        (one) => rootOf(one) !== rootOf(part) && [one, part].some(isMade) && hasSameHeadings(one, part),
      );
    for (const part of section.filter(({ key }) => !keys.has(key))) {
      const [whole] = othersOf(part)
        .filter((one) => isExcerptOf(one, part))
        .sort((a, b) => b.key.length - a.key.length);
      if (whole)
        Object.assign(part, {
          key: whole.key,
          text: whole.text,
          references: whole.references,
          file: whole.file,
        });
    }
    const single = section.filter(
      (part) => noted.has(heading) && !isLeadIn(part) && !othersOf(part).some(({ key }) => key === part.key),
    );
    const pairs = single.flatMap((part): [Part, Part][] => {
      const twin = mostAlike(
        part,
        othersOf(part).filter((one) => single.includes(one) && one.key.length >= part.key.length),
        0.7,
      );
      return twin && !(keys.has(twin.key) && keys.has(part.key)) ? [[part, twin]] : [];
    });
    return uniqueBy(pairs, (pair) =>
      pair
        .map(({ key }) => key)
        .sort()
        .join(),
    );
  });
}

/** A copy of a document, less what the document says or said. What is left keeps its headings and its lead-ins. */
export function withoutCopiesOf(copy: Part, known: Part[]): Part {
  const own = copy.children.filter(
    (part) => part.kind !== 'divider' && !known.some((one) => isExcerptOf(one, part)),
  );
  const needed = new Set(own.flatMap((part) => [part, part.leadIn]));
  const children = copy.children.flatMap((part) => {
    const rest = withoutCopiesOf(part, known);
    return needed.has(part) || rest.children.length > 0 ? rest : [];
  });
  return { ...copy, children };
}
