import { memoize, portablePath } from '@memfleet/base/files';
import { citesFile, type Section, sectionsAbove } from '@memfleet/instructions';
import { importChain } from '@memfleet/model';
import type { Sources } from '../briefs/sources.ts';
import { nameAsWord } from './words.ts';

/** Such as INV-3 or R12, at the start of a heading, an item or a row. */
const ID_DEFINED = /^[\s#>*|`[-]*(?:\d+\. [*`]*)?([A-Z]{1,8}(?:-[A-Z]{1,8})?[-.]?\d{1,4})\b/gm;
const POINTS = '(?:CLAUDE|AGENTS)\\.md|§|\\bsection\\b|セクション|節|章节';

/** A heading without its number, emoji and asides. */
const coreOf = (heading: string) =>
  heading.replace(/^[^\p{L}]+/u, '').replace(/\s*[(（:：].*|\s[—–-]\s.*|[^\p{L}\p{N}]+$/u, '');

/** Tells the sections that a definition cites: by their file, by their heading or one above, or by an id that they define. */
export function citedBy(text: string, root: string, { files }: Sources): (section: Section) => boolean {
  const cited = new Set(
    files
      .filter((file) =>
        [file, ...importChain(file)].some(({ path }) => citesFile(text, portablePath(root, path))),
      )
      .map(({ realPath }) => realPath),
  );
  // Its own headings and examples name nothing in other files.
  const prose = text.replace(/^#.*/gm, '');
  const lowered = prose.toLowerCase();
  const citesHeading = memoize((heading: string) => {
    const core = coreOf(heading);
    if (core.length < 2) return false;
    const anchor = `#${core.toLowerCase().replace(/\s+/g, '-')}`;
    if (!lowered.includes(core.toLowerCase())) return lowered.includes(anchor);
    const name = nameAsWord(core);
    const isQuoted = new RegExp(`(?:["“「]|#+ ?)${name}`).test(prose);
    const isPointedAt = new RegExp(
      `(?:${POINTS}).{0,60}${name}|${name}.{0,60}(?:${POINTS})`,
      core.includes(' ') ? 'i' : '',
    ).test(prose);
    // A title of several words, with its capitals, is no chance match.
    return isQuoted || isPointedAt || (/ \p{Lu}/u.test(core) && new RegExp(name).test(prose));
  });
  const citesId = memoize((id: string) => new RegExp(nameAsWord(id)).test(text));
  return (section) =>
    cited.has(section.path) ||
    [section, ...sectionsAbove(section)].some(({ headings }) => citesHeading(headings.at(-1) ?? '')) ||
    [...section.text.matchAll(ID_DEFINED)].some(([, id = '']) => citesId(id));
}
