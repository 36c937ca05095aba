import { memoize, portablePath } from '@memfleet/base/files';
import { citesFile, type Section, sectionsAbove } from '@memfleet/instructions';
import { importChain } from '@memfleet/model';
import type { Sources } from '../briefs/sources.ts';
import { nameAsWord } from './words.ts';

/** Such as INV-3 or R12, at the start of a heading, an item or a row. */
const ID_DEFINED = /^[\s#>*|`[-]*(?:\d+\. [*`]*)?([A-Z]{1,8}(?:-[A-Z]{1,8})?[-.]?\d{1,4})\b/gm;
const CITING_WORDS = '(?:CLAUDE|AGENTS)\\.md|§|\\bsection\\b|セクション|節|章节';

/** A heading without its number, emoji and asides. */
const coreOf = (heading: string) =>
  heading.replace(/^[^\p{L}]+/u, '').replace(/\s*[(（:：].*|\s[—–-]\s.*|[^\p{L}\p{N}]+$/u, '');

/** A definition cites a section by its file, by its heading or one above, or by an id that the section defines. */
export function citedBy(text: string, root: string, { files }: Sources): (section: Section) => boolean {
  const cited = new Set(
    files
      .filter((file) =>
        [file, ...importChain(file)].some(({ path }) => citesFile(text, portablePath(root, path))),
      )
      .map(({ realPath }) => realPath),
  );
  // The definition's own headings are not citations.
  const prose = text.replace(/^#.*/gm, '');
  const lowered = prose.toLowerCase();
  const citesHeading = memoize((heading: string) => {
    const core = coreOf(heading);
    if (core.length < 2) return false;
    const anchor = `#${core.toLowerCase().replace(/\s+/g, '-')}`;
    if (!lowered.includes(core.toLowerCase())) return lowered.includes(anchor);
    const name = nameAsWord(core);
    const isQuoted = new RegExp(`(?:["“「]|#+ ?)${name}`).test(prose);
    const isNearCitingWord = new RegExp(
      `(?:${CITING_WORDS}).{0,60}${name}|${name}.{0,60}(?:${CITING_WORDS})`,
      core.includes(' ') ? 'i' : '',
    ).test(prose);
    // A title of several words, with its capitals, is no chance match.
    return isQuoted || isNearCitingWord || (/ \p{Lu}/u.test(core) && new RegExp(name).test(prose));
  });
  const citesId = memoize((id: string) => new RegExp(nameAsWord(id)).test(text));
  return (section) =>
    cited.has(section.path) ||
    [section, ...sectionsAbove(section)].some(({ headings }) => citesHeading(headings.at(-1) ?? '')) ||
    [...section.text.matchAll(ID_DEFINED)].some(([, id = '']) => citesId(id));
}
