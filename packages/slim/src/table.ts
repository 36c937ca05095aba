import { groupBy } from '@memfleet/base/files';
import { bodyOf, holdsHardRule, type Section } from '@memfleet/instructions';
import type { Brief } from './briefs/write.ts';
import type { Move } from './on-demand/index.ts';
import { listPlace, type SectionPlace } from './places.ts';

/** One section, and who gets it after a plan. */
export interface PlacedSection {
  /** What `--keep` and `--to` take. */
  id: string;
  /** From the root. */
  file: string;
  headings: string[];
  chars: number;
  /** By the word lists, which can miss one. */
  hasHardRule: boolean;
  place: SectionPlace;
  /** The file that it is in afterwards, from the root. */
  goesTo: string;
  /** Why a subagent does not get the section or, if all do, why they do. */
  reason: string;
  /** For each subagent with a brief that could hold it. */
  subagents: { name: string; gets: boolean; why: string }[];
}

const describe = (section: Section) => ({
  id: section.id,
  file: section.file,
  headings: section.headings,
  chars: section.text.length,
  hasHardRule: holdsHardRule(section),
});

/** A row for each section, with the subagents that get it. A heading with no text of its own has no row. */
export function tableOf(
  sections: Section[],
  briefs: Pick<Brief, 'subagent' | 'cells'>[],
  moves: Move[] = [],
): PlacedSection[] {
  const inherited = sections.filter(bodyOf).map((section): PlacedSection => {
    const cells = briefs.flatMap(({ subagent: { name }, cells: own }) => {
      const cell = own.get(section);
      return cell ? { name, gets: cell.gets, why: cell.why } : [];
    });
    // Launch dirs may each have a subagent of one name.
    const subagents = [...groupBy(cells, ({ name }) => name).values()].flatMap(
      (own) => own.find(({ gets }) => gets) ?? own[0] ?? [],
    );
    const given = subagents.flatMap(({ name, gets }) => (gets ? name : []));
    const goesToAll = given.length === subagents.length;
    const explained = goesToAll ? subagents[0] : subagents.find(({ gets }) => !gets);
    const place = goesToAll ? 'keep' : given.length === 0 ? 'main' : listPlace(given);
    return {
      ...describe(section),
      place,
      goesTo: section.file,
      reason: explained?.why ?? 'all inherit it',
      subagents,
    };
  });
  const moved = moves
    .filter(({ section, place }) => place !== 'keep' && bodyOf(section))
    .map(({ section, place, goesTo, reason }) => ({
      ...describe(section),
      place,
      goesTo,
      reason,
      subagents: [],
    }));
  // The heading that stays behind with a pointer has the id of the section that moved.
  return [...inherited.filter(({ id }) => !moved.some((one) => one.id === id)), ...moved];
}
