import { dirname } from 'node:path';
import { lineEndingOf, portablePath, withLineEnding } from '@memfleet/base/files';
import { applyEdits, bodyStart, type Edit } from '@memfleet/base/markdown';
import { slug } from 'github-slugger';
import { importOf } from './marks.ts';
import { type Part, partsBelow } from './tree.ts';

/** For each file that is removed, the files that receive its text. */
type Successors = Map<string, Part[]>;

/** A merged file as text, with today's frontmatter, and with the original's spacing wherever that still applies. */
export function textOf(root: Part, current: string, original: string, successors: Successors): string {
  const ending = lineEndingOf(current.includes('\n') ? current : original);
  const isNeeded = (part: Part) =>
    // slim dropped the dividers between the sections that it moved.
    (part.isPresent || (part.kind === 'divider' && (part.parent === root || part.parent?.isPresent))) &&
    !part.references.some(
      ({ isImport, target, start, end }) =>
        isImport && successors.has(target) && end - start === part.text.trim().length,
    );
  const needed = partsBelow(root).filter(isNeeded);
  // At the top, a divider would open frontmatter.
  const parts = needed.slice(needed.findIndex(({ kind, previous }) => kind !== 'divider' || !previous));
  const body = parts.map((part, index) => {
    const text =
      gapBetween(parts[index - 1], part, ending) + applyEdits(part.text, relinked(part, root, successors));
    return part.isOriginal ? text : withLineEnding(text, ending);
  });
  const [head, formerHead] = [headOf(current), headOf(original)];
  const tail = /\S[^\S\r\n]*(\s*)$/.exec((original || current).slice(-1000))?.[1] ?? ending;
  return (
    (original && head.trimEnd() === formerHead.trimEnd() ? formerHead : head) +
    body.join('') +
    (body.length > 0 ? tail : '')
  );
}

/** The frontmatter, and the blank lines before the first passage. */
function headOf(text: string): string {
  const end = text.slice(0, bodyStart(text)).replace(/[^\S\uFEFF]+$/, '').length;
  return text.slice(0, end) + (/^\s*\n/.exec(text.slice(end))?.[0] ?? '');
}

function gapBetween(above: Part | undefined, part: Part, ending: string): string {
  if (!above) return '';
  const isOneList = part.kind === 'item' && above.kind === 'item';
  const spaced = [part, above].find(({ previous }) => previous?.kind === 'item');
  const usual = isOneList
    ? (spaced?.gaps.get(spaced.previous?.key) ?? ending)
    : ending.repeat(part.kind === 'row' ? 1 : 2);
  return part.gaps.get(above.key) ?? usual;
}

/** What must change for a passage's links and imports to lead where they did. */
function relinked(part: Part, { file }: Part, successors: Successors): Edit[] {
  return part.references.flatMap(({ start, end, target, anchor, isImport }): Edit[] => {
    const holders = isImport ? [] : (successors.get(target) ?? []);
    const hasAnchor = (one: Part) =>
      partsBelow(one).some(({ kind, plain }) => kind === 'heading' && slug(plain) === anchor);
    const holder = (holders.find(hasAnchor) ?? holders[0])?.file ?? target;
    const [path = '', ...fragment] = part.text.slice(start, end).split('#');
    const isHere = holder === file && anchor !== undefined;
    if (holder === target && (part.file === file || (!isHere && dirname(part.file) === dirname(file))))
      return [];
    const link = portablePath(dirname(file), holder).replace(
      /[ ()]/g,
      (char) => `%${char.charCodeAt(0).toString(16)}`,
    );
    const text = isImport
      ? importOf(file, holder)
      : isHere
        ? ''
        : (link || '.') + (path.endsWith('/') ? '/' : '');
    return [{ start, end, text: [text, ...fragment].join('#') }];
  });
}
