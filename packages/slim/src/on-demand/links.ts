import { dirname, join, resolve } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { memoizeWeakly, portablePath, readText } from '@memfleet/base/files';
import { applyEdits, findLinkTargets } from '@memfleet/base/markdown';
import type { Section } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { slug } from 'github-slugger';
import { treeOf } from './repo.ts';

export const IS_ABSOLUTE = /^(?:[A-Za-z][\w+.-]*:|\/|~|www\.|[{$])/;
const LINK_TO_ANCHOR = /(?:\][(:]\s*<?|href=["'])([^\s()<>#:"']*)#([^\s()<>"']+)/g;
const LARGEST_PAGE = 1024 * 1024;

/** Rewrites the relative links of a text that moves to another file, so that they keep their targets. */
export function relinked(text: string, from: string, to: string, { keepsAnchors = false } = {}): string {
  const edits = findLinkTargets(text).flatMap(({ written, start, end }) => {
    const [, path = '', suffix = ''] = /^([^#?]*?)(\/?(?:[#?].*)?)$/.exec(written) ?? [];
    if (IS_ABSOLUTE.test(written) || (!path && keepsAnchors)) return [];
    const target = path ? resolve(dirname(from), path) : from;
    if (target === to && suffix.startsWith('#')) return { start, end, text: suffix };
    const rebased = portablePath(dirname(to), target) || '.';
    const spelled = text[start - 1] === '<' ? rebased : rebased.replaceAll(' ', '%20');
    return { start, end, text: (path.startsWith('./') ? './' : '') + spelled + suffix };
  });
  return applyEdits(text, edits);
}

/** Ignores the `-1` that tells the anchors of equal headings apart, since it changes when one of them moves. */
const anchorKey = (file: string, anchor: string) =>
  `${file}#${anchor.toLowerCase().replace(/(?:-\d+)+$/, '')}`;

const linkedAnchorsOf = memoizeWeakly((fleet: Fleet) => {
  const { files, root } = fleet;
  const pages = treeOf(fleet).filter(
    (page) => /\.mdx?$/i.test(page) && (files.stat(page)?.size ?? 0) < LARGEST_PAGE,
  );
  return new Set(
    pages.flatMap((page) =>
      [...(readText(files, page) ?? '').matchAll(LINK_TO_ANCHOR)].map(([, path, anchor = '']) =>
        anchorKey(
          path ? join(path.startsWith('/') ? root : dirname(page), percentDecoded(path)) : page,
          percentDecoded(anchor),
        ),
      ),
    ),
  );
});

export const isLinkedTo = (fleet: Fleet, { path, heading }: Section): boolean =>
  linkedAnchorsOf(fleet).has(anchorKey(path, slug(heading.replace(/\]\([^)]*\)|\s#+$/g, ''))));
