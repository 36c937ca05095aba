import { memoize, refuseNewerFormat, unique, uniqueBy, withLineEnding } from '@memfleet/base/files';
import {
  BRIEF_LIST,
  copiesIn,
  findBrief,
  sectionsIn,
  shortHash,
  type TextSection,
  withHeadings,
} from '@memfleet/model/hook-script';
import { inContext } from './in-context.ts';
import type { Subagent } from './subagents.ts';
import { BRIEF_FORMAT, FRAME } from './text.ts';

/** How the brief in a definition compares with the one that slim would write today. */
export interface BriefState {
  kind: 'none' | 'current' | 'behind' | 'edited' | 'conflict';
  handWritten: HandWritten[];
}

/** What somebody wrote into a brief, and no instruction file has. */
interface HandWritten {
  newLines: string[];
  /** Those lines with the text that gives them their meaning. */
  text: string;
}

/** Its groups are our side and theirs. git may show their common ancestor between them. */
const CONFLICT =
  /^<{7}(?: .*)?\n([\s\S]*?)(?:^\|{7}(?: .*)?\n[\s\S]*?)?^={7}\n([\s\S]*?)^>{7}(?: .*)?(?:\n|$)/gm;
const LABEL_DEPTH = 7;

/** A formatter changes spaces, marks and line breaks, and leaves the words. */
const wordsOf = (text: string) => text.replace(/[\s*_\\+|:>-]/g, '');

/** The names of files and sections that memfleet writes around the copied text. */
const NAMES_IN_FRAME =
  /^<file path=".*">$|^[-*] `.*`,\s+(?:the\s+whole\s+file|under\s)(?:.|\n(?= ))*|(?<=Also\s+read)\s+`[^\n]*(?:\n.+)*/gm;

export interface Known {
  /** The hashes of the sections that briefs were last made from. */
  hashes: Set<string>;
  /** Every line that git has seen in these files. After a merge, a brief can hold text that they had on another branch. */
  pastTextOf(files: string[]): string;
}

export function stateOf(
  { path, text, sources }: Pick<Subagent, 'path' | 'text' | 'sources'>,
  wanted: string,
  known: Known,
): BriefState {
  const span = findBrief(text);
  if (!span) return { kind: 'none', handWritten: [] };
  refuseNewerFormat(path, span.format, BRIEF_FORMAT);
  const stored = withLineEnding(text.slice(span.start, span.end), '\n');
  if (stored === wanted || isOnlyReformatted(stored, wanted)) return { kind: 'current', handWritten: [] };

  // Either side of a conflict may have a line that somebody wrote.
  const sides = unique(
    [0, 1].map((side) =>
      stored.replace(CONFLICT, (conflict, ...own) => (wanted.includes(conflict) ? conflict : own[side])),
    ),
  );
  const handWritten = uniqueBy(
    sides.flatMap((brief) => handWrittenIn(brief, sources, known)),
    (one) => one.text,
  );
  if (sides[0] !== stored) return { kind: 'conflict', handWritten };
  return { kind: handWritten.length > 0 ? 'edited' : 'behind', handWritten };
}

function handWrittenIn(brief: string, sources: Subagent['sources'], known: Known): HandWritten[] {
  const today = sources.sections.map((section) => section.text);
  const pastList = memoize<void, string>(() => known.pastTextOf([BRIEF_LIST]));
  const isCopied = (section: TextSection) =>
    known.hashes.has(shortHash(section.text)) ||
    today.some((one) => section.text === one || section.text === one.split('\n')[0]) ||
    pastList().includes(`${shortHash(section.text)}\t`);
  const copies = copiesIn(brief);
  const written = wordsOf([...today, FRAME].join('\n'));
  const past = memoize<void, string>(() => wordsOf(known.pastTextOf([...copies.keys()])));
  const isNew = (line: string) => !written.includes(wordsOf(line)) && !past().includes(wordsOf(line));
  const newLinesIn = (text: string) => text.split('\n').filter(isNew);

  const inCopies = [...copies.values()].flatMap((copy) => {
    const byLabels = sectionsIn(copy, true);
    const hasLabels = byLabels.some((section) => section.depth === LABEL_DEPTH && isCopied(section));
    const sections = hasLabels ? byLabels : sectionsIn(copy, false);
    const edited = sections.filter((one) => !isCopied(one) && newLinesIn(one.text).length > 0);
    const newLines = edited.flatMap(({ text }) => newLinesIn(text));
    for (const section of edited) section.text = inContext(section, isNew);
    return { newLines, text: withHeadings(sections, edited).join('\n\n') };
  });
  const inFrame = newLinesIn(
    [...copies.values()].reduce((rest, copy) => rest.replace(copy, ''), brief).replace(NAMES_IN_FRAME, ''),
  );
  return [...inCopies, { newLines: inFrame, text: inFrame.join('\n') }].filter(({ text }) => text);
}

/** The hook compares the copies exactly, so only the text around them may differ. */
function isOnlyReformatted(stored: string, wanted: string): boolean {
  const copied = (brief: string) => [...copiesIn(brief)].flat().join('\n');
  return wordsOf(stored) === wordsOf(wanted) && copied(stored) === copied(wanted);
}
