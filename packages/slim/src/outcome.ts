import { portablePath } from '@memfleet/files';
import { KIND_LABELS } from './kinds.ts';
import type { Decisions, Layout } from './layout.ts';
import type { SectionPlace } from './places.ts';
import type { Survey } from './survey.ts';

/** One section, and what a plan does with it. */
export interface PlacedSection {
  /** What `--keep` and `--to` take. */
  id: string;
  /** From the root. */
  file: string;
  headings: string[];
  chars: number;
  /** The part that never leaves: its hard rules, and any imports and pointers. */
  ruleChars: number;
  from: SectionPlace;
  place: SectionPlace;
  /** The file that it is in afterwards, from the root. */
  goesTo: string;
  reason: string;
}

export function outcomesOf(survey: Survey, decisions: Decisions, layout?: Layout): PlacedSection[] {
  return survey.sections
    .filter(
      ({ passages, savedChars, staying }) =>
        savedChars > 0 || staying.size > 0 || passages.some(({ kind }) => kind === 'paragraph'),
    )
    .map((section) => {
      const { id, source, headings, chars, savedChars, from, isGenerated } = section;
      const place = savedChars === 0 && !source.placed ? from : (layout?.places.get(section) ?? from);
      const nature =
        savedChars === 0 ? 'hard rules, imports or pointers' : KIND_LABELS[survey.classify(section).kind];
      const reason =
        decisions.get(section)?.isChosen && savedChars > 0
          ? 'your choice'
          : nature + (isGenerated ? ', generated' : '');
      return {
        id,
        file: source.name,
        headings: headings.map(({ text }) => text),
        chars,
        ruleChars: chars - savedChars,
        from,
        place,
        goesTo: portablePath(survey.fleet.root, layout?.moves.get(section) ?? source.path),
        reason,
      };
    });
}
