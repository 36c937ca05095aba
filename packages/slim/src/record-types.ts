import type { Via } from '@memfleet/instructions';
import type { SectionPlace } from './places.ts';

/** A file that slim has made, or an import that it has turned into a pointer. Paths start at the root. */
export interface PlacedFile {
  path: string;
  place: SectionPlace;
  /** The instruction file that its text came through. */
  home: string;
  /** Of a former import: the rule file with the part that subagents still inherit. It may not exist. */
  extract?: string;
  /** Of a former import that is never edited: the sections that the extract repeats whole. */
  copied?: string[];
}

/** The choices that later runs reuse. The file is committed. */
export interface SlimRecord {
  via?: Via;
  /** Meeting the budget took the `FINE` grain, so later runs use it too and make the same copies. */
  isFine?: boolean;
  /** The last run that moved text was with `--on-demand`, so what is main-only belongs there. */
  isSorted?: boolean;
  /** The user's choices, by the words that named the sections. The last match wins. */
  to: Record<string, SectionPlace>;
  files: PlacedFile[];
}
