import { dirname, posix, resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { groupBy, lineEndingOf, memoizeWeakly, portablePath } from '@memfleet/files';
import {
  ancestorsOf,
  applyEdits,
  type Edit,
  findLinkTargets,
  isMarkdown,
  type Passage,
  type Span,
} from '@memfleet/markdown';
import { slug } from 'github-slugger';
import type { Destinations } from './destinations.ts';
import type { Divided } from './sections.ts';
import type { InstructionSource } from './sources.ts';

const IS_ABSOLUTE = /^(?:[A-Za-z][\w+.-]*:|\/|~|www\.|[{$])/;

const linksIn = memoizeWeakly(({ path, text }: InstructionSource) =>
  isMarkdown(path) ? findLinkTargets(text) : [],
);

/** A path as a link's target, from the file that holds the link. */
export const linkFrom = (file: string, target: string): string =>
  portablePath(dirname(file), target).replace(/[ ()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);

/** What must change in a source's text for its links and imports to lead where they did, if it is written in `file`. */
export function editsFor(source: InstructionSource, file: string, destinations: Destinations): Edit[] {
  const isElsewhere = dirname(file) !== dirname(source.path);
  const relinked = linksIn(source).flatMap(({ written, start, end }): Edit[] => {
    if (IS_ABSOLUTE.test(written)) return [];
    const [path = '', anchor] = written.split('#');
    const target = path ? resolve(dirname(source.path), percentDecoded(path)) : source.path;
    const heading = anchor ? destinations.headingAt(target, percentDecoded(anchor)) : undefined;
    const holder = heading ? destinations.fileOf(heading) : target;
    const fragment = heading && holder !== target ? slug(heading.text) : anchor;
    if (heading && (holder !== target || file !== source.path))
      return [{ start, end, text: `${holder === file ? '' : linkFrom(file, holder)}#${fragment}` }];
    return isElsewhere && path
      ? [{ start, end, text: posix.join(linkFrom(file, dirname(source.path)), written) }]
      : [];
  });
  const reimported = source.imports.flatMap(({ start, end, path, target }): Edit[] => {
    const isRebased = isElsewhere && !IS_ABSOLUTE.test(path);
    const rebased = `@${portablePath(dirname(file), resolve(dirname(source.path), path))
      .replace(/^(?![\w.])/, './')
      .replaceAll(' ', '\\ ')}`;
    const text = destinations.pointerTo(target) ?? (isRebased ? rebased : undefined);
    return text === undefined ? [] : [{ start, end, text }];
  });
  return [...relinked, ...reimported];
}

/** Gives each passage of a source as it must be written in `file`. */
export function wordingFor(
  source: InstructionSource,
  file: string,
  destinations: Destinations,
): (passage: Passage) => string {
  const edits = groupBy(editsFor(source, file, destinations), (edit) =>
    passageAt(destinations.dividedOf(source).all, edit),
  );
  return (passage) => {
    const { start, end } = passage;
    const own = (edits.get(passage) ?? []).map((edit) => ({
      ...edit,
      start: edit.start - start,
      end: edit.end - start,
    }));
    return applyEdits(source.text.slice(start, end), own);
  };
}

function passageAt(all: Passage[], { start }: Span): Passage | undefined {
  let [low, high] = [0, all.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((all[middle] as Passage).start <= start) low = middle;
    else high = middle - 1;
  }
  return all[low];
}

export const isDecoration = ({ kind }: Passage): boolean => kind === 'comment' || kind === 'divider';

/** The passages plus their headings and lead-ins. A comment or a divider brings none. */
export const withFrames = (passages: Iterable<Passage>): Set<Passage> =>
  new Set([...passages].flatMap((one) => (isDecoration(one) ? one : [...ancestorsOf(one), one])));

/** The link definitions that these passages need. */
export function definitionsFor(
  { text }: InstructionSource,
  { all }: Divided,
  passages: Set<Passage>,
): Passage[] {
  if (!text.includes(']:')) return [];
  const used = new Set([...passages].flatMap(({ links }) => links));
  return all.filter(
    ({ start, end, links }) =>
      used.has(links[0] ?? '') && /^ {0,3}\[[^\]\n]+\]:/.test(text.slice(start, end)),
  );
}

/** Some passages of a source in their order, spaced as they were wherever that is safe. */
export function joined(
  { text }: InstructionSource,
  { all }: Divided,
  chosen: Set<Passage>,
  wordingOf: (passage: Passage) => string,
): string {
  const ending = lineEndingOf(text);
  const pieces: string[] = [];
  let last: Passage | undefined;
  for (const [index, passage] of all.entries()) {
    if (!chosen.has(passage)) continue;
    const before = all[index - 1] as Passage;
    const isOrphan = last !== before && (!last || last.kind === 'divider');
    if (passage.kind === 'divider' && index > 0 && isOrphan) continue;
    const isSameList =
      passage.kind === 'item' &&
      before?.kind === 'item' &&
      (last?.kind === 'item' || last === passage.parent) &&
      last?.kind !== 'heading';
    const gap =
      last === before || passage.kind === 'row' || isSameList
        ? text.slice(before?.end, passage.start)
        : ending + ending;
    pieces.push(last ? gap : '', wordingOf(passage));
    last = passage;
  }
  return pieces.join('');
}
