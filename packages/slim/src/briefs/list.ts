import { join } from 'node:path';
import { memoizeWeakly, readText, refuseNewerFormat } from '@memfleet/base/files';
import { isMarkdown } from '@memfleet/base/markdown';
import type { Section } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { BRIEF_LIST, rowsIn, sectionsIn, shortHash } from '@memfleet/model/hook-script';

const FORMAT = 2;
const HEAD = `# memfleet briefs, format ${FORMAT}. \`memfleet slim\` writes this, and the hook reads it to tell what has changed.
# A section's row has its hash, the subagents that are spared it (* for all), and its name.
`;

function storedRows({ files, root }: Fleet): string[][] {
  const text = readText(files, join(root, BRIEF_LIST)) ?? '';
  refuseNewerFormat(
    join(root, BRIEF_LIST),
    Number(/^# memfleet briefs, format (\d+)/.exec(text)?.[1] ?? 0),
    FORMAT,
  );
  return rowsIn(text);
}

/** The definitions that were given a brief, from the root. */
export const listedDefinitions = (fleet: Fleet): string[] =>
  storedRows(fleet).flatMap(([kind, path]) => (kind === 'brief' && path ? path : []));

/** The hashes of the sections that today's briefs were made from. */
export const listedHashes = memoizeWeakly(
  (fleet: Fleet): Set<string> => new Set(storedRows(fleet).map(([hash = '']) => hash)),
);

interface ListedSection {
  section: Section;
  spared: string[];
  /** The subagents that the user chose to leave without this section. They are not told when a top section changes. */
  sparedByChoice: string[];
}

/**
 * One section a line, in the instructions' order, so that git merges the list as easily as the instructions. A definition is
 * its path and, if slim has judged what it needs, the hash of its own words.
 */
export function listText(definitions: string[][], names: string[], sections: ListedSection[]): string {
  const who = (some: string[]) => (names.every((name) => some.includes(name)) ? '*' : some.join(',') || '-');
  const rows = sections.flatMap(({ section, spared, sparedByChoice }) => {
    const { text, file, heading, id } = section;
    // The hook divides a file that is not Markdown like any other.
    const texts = isMarkdown(file) ? [text] : sectionsIn(text).map((part) => part.text);
    // The hook knows a heading without those over it, and another part of the file may get a subsection of this name.
    const isKnownByHeading = section.headings.length <= 1;
    return [
      ...texts.map((one) => [shortHash(one), who(spared), id]),
      ...(sparedByChoice.length > 0 && isKnownByHeading
        ? [[shortHash(`${file}#${heading}`), who(sparedByChoice), `${id}, whatever it says`]]
        : []),
    ];
  });
  const lines = [...definitions.map((cells) => ['brief', ...cells]), ...rows].map(
    (cells) => `${cells.join('\t')}\n`,
  );
  return HEAD + lines.join('');
}
