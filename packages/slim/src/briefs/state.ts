import { refuseNewerFormat, withLineEnding } from '@memfleet/files';
import { copiesIn, sectionsIn, shortHash, type TextSection, visibleLines } from '@memfleet/hooks';
import { findBrief } from '@memfleet/instructions';
import type { Subagent } from './subagents.ts';
import { BRIEF_FORMAT, isFrameLine } from './text.ts';

/** How the brief in a definition compares with the one that slim would write today. */
export interface BriefState {
  kind: 'none' | 'current' | 'behind' | 'edited' | 'conflict';
  /** What somebody wrote into it that no instruction file has, each under its heading. */
  handWritten: string[];
}

const CONFLICT = /^<{7}(?: .*)?\n[\s\S]*?^={7}\n[\s\S]*?^>{7}(?: .*)?$/gm;
const LABEL_DEPTH = 7;

/** One that a fence only shows does not count. */
export const hasConflict = (text: string): boolean =>
  text.includes('\n>>>>>>> ') &&
  [...visibleLines(text)].some(({ line, fenced }) => !fenced && /^<{7} /.test(line));

/** A formatter changes spaces and marks, and leaves the words. */
const wordsOf = (line: string) => line.replace(/[\s*_\\+|:-]/g, '');

/** `known` has the hashes of the sections that briefs were last made from. */
export function stateOf({ path, text, sources }: Subagent, wanted: string, known: Set<string>): BriefState {
  const span = findBrief(text);
  if (!span) return { kind: 'none', handWritten: [] };
  refuseNewerFormat(path, span.format, BRIEF_FORMAT);
  const stored = withLineEnding(text.slice(span.start, span.end), '\n');
  if (stored === wanted) return { kind: 'current', handWritten: [] };

  // git has both sides of a conflict, and each came from the instruction files.
  const brief = stored.replace(CONFLICT, (conflict) => (wanted.includes(conflict) ? conflict : ''));
  const today = sources.sections.map((section) => section.text);
  const isCopied = (section: TextSection) =>
    known.has(shortHash(section.text)) ||
    today.some((one) => section.text === one || section.text === one.split('\n')[0]);
  const copies = copiesIn(brief);
  const edited = [...copies.values()].flatMap((copy) => {
    const [byHeadings, byLabels] = [sectionsIn(copy, false), sectionsIn(copy, true)];
    const hasLabels = byLabels.some((section) => section.depth === LABEL_DEPTH && isCopied(section));
    return (hasLabels ? byLabels : byHeadings).filter((section) => !isCopied(section));
  });

  const written = new Set(today.flatMap((one) => one.split('\n').map(wordsOf)));
  const isNew = (line: string) => wordsOf(line) !== '' && !written.has(wordsOf(line)) && !isFrameLine(line);
  const newLinesIn = ({ text: own, depth }: Pick<TextSection, 'text' | 'depth'>) => {
    const lines = own.split('\n');
    return lines.some(isNew)
      ? lines.filter((line, at) => isNew(line) || (depth > 0 && at === 0)).join('\n')
      : [];
  };
  const frame = [...copies.values()].reduce((rest, copy) => rest.replace(copy, ''), brief);
  const handWritten = [...edited, { text: frame, depth: 0 }].flatMap(newLinesIn);
  if (brief !== stored) return { kind: 'conflict', handWritten };
  return { kind: edited.length + handWritten.length > 0 ? 'edited' : 'behind', handWritten };
}
