import { groupBy, listOf, memoizeWeakly, unique, uniqueBy } from '@memfleet/base/files';
import { type Section, sectionsAbove } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { BUILT_IN_SUBAGENTS } from '@memfleet/model/claude-code';
import { subagentsOf } from './briefs/subagents.ts';
import { marksIn } from './marks.ts';
import { sectionsNamed } from './names.ts';
import { gives, namesIn, type SectionPlace } from './places.ts';

/** What the user has chosen for one section and one subagent. */
export interface Choice {
  gets: boolean;
  isComment: boolean;
  /** The choice leaves this subagent out by name, as in `-tester`. Only that overrules a citation in its definition. */
  excludesByName: boolean;
}

/** A choice that has no effect any more, or never had. */
export interface Lapse {
  /** Where the comment is. Undefined for a choice in `slim.json`. */
  at?: { path: string; line: number };
  subject: string;
  message: string;
  fix: string;
}

/** The place of a `memfleet:for` comment that names nobody. */
const EMPTY_LIST = ',';

/** Every section that a brief can hold. */
export const committedSectionsOf = memoizeWeakly((fleet: Fleet): Section[] =>
  unique(uniqueBy(subagentsOf(fleet), ({ sources }) => sources).flatMap(({ sources }) => sources.sections)),
);

export const subagentNamesOf = (fleet: Fleet): string[] => unique(subagentsOf(fleet).map(({ name }) => name));

const marksOf = memoizeWeakly((fleet: Fleet) =>
  [...groupBy(committedSectionsOf(fleet), ({ path }) => path)].flatMap(([path, own]) =>
    marksIn(fleet, path, own),
  ),
);

export const unknownNamesIn = (fleet: Fleet, place: SectionPlace): string[] =>
  namesIn(place)
    .map(({ name }) => name)
    .filter((name) => ![...subagentNamesOf(fleet), ...BUILT_IN_SUBAGENTS].includes(name));

/** A section that is given to an unknown name goes to all, so that a misspelt or renamed subagent keeps it. */
const inEffect = (fleet: Fleet, place: SectionPlace) =>
  unknownNamesIn(fleet, place).some((name) => gives(place, name)) || place === EMPTY_LIST ? 'keep' : place;

/** Where a comment and a recorded choice disagree, the subagent gets the section. */
export function choicesOf(fleet: Fleet, to: Record<string, SectionPlace>) {
  const recorded = groupBy(
    Object.entries(to).flatMap(([name, written]) => {
      const place = inEffect(fleet, written);
      return sectionsNamed(committedSectionsOf(fleet), name).map((section) => ({ section, place }));
    }),
    ({ section }) => section,
  );
  const marks = groupBy(marksOf(fleet), ({ section }) => section);
  const commentsOn = memoizeWeakly((section: Section) =>
    [section, ...sectionsAbove(section)]
      .map((one) => marks.get(one)?.filter(({ isOnHeading }) => isOnHeading || one === section) ?? [])
      .find((own) => own.length > 0)
      ?.map(({ place }) => inEffect(fleet, place)),
  );
  return (section: Section, subagent: string): Choice | undefined => {
    const last = recorded.get(section)?.findLast(({ place }) => gives(place, subagent) !== undefined)?.place;
    const byRecord = last === undefined ? undefined : gives(last, subagent);
    const excludesByName = namesIn(last ?? 'keep').some(
      ({ name, sign }) => name === subagent && sign === '-',
    );
    const byComment = commentsOn(section)?.some((place) => gives(place, subagent) !== false);
    if (byComment || (byComment === false && byRecord === undefined))
      return { gets: byComment, isComment: true, excludesByName: false };
    return byRecord === undefined ? undefined : { gets: byRecord, isComment: false, excludesByName };
  };
}

/** `nameable` are the sections that a recorded choice may name. */
export function lapsesOf(fleet: Fleet, to: Record<string, SectionPlace>, nameable: Section[]): Lapse[] {
  const unknown = (place: SectionPlace) =>
    `names ${listOf(unknownNamesIn(fleet, place))}, and no subagent has that name`;
  const ofRecord = Object.entries(to).flatMap(([name, place]): Lapse[] => {
    const isGone = sectionsNamed(nameable, name).length === 0;
    if (!isGone && unknownNamesIn(fleet, place).length === 0) return [];
    return [
      {
        subject: name,
        message: `Your choice "${name}=${place}" ${isGone ? 'names no section any more, so it has no effect' : unknown(place)}.`,
        fix: `Choose again with \`memfleet slim --to\`, and take this one back with --to "${name}=auto".`,
      },
    ];
  });
  const ofComments = marksOf(fleet).flatMap(({ path, line, place, section }): Lapse[] => {
    const lapse = (cause: string, fix: string) => [
      {
        at: { path, line },
        subject: `${section?.id ?? line} ${place}`,
        message: `This memfleet comment ${cause}.`,
        fix,
      },
    ];
    if (!section)
      return lapse('stands before no heading, so it has no effect', 'Put it on the line before a heading.');
    if (place === EMPTY_LIST)
      return lapse('names no subagent', 'Write it as <!-- memfleet:for reviewer, tester -->.');
    return unknownNamesIn(fleet, place).length > 0
      ? lapse(
          `${unknown(place)}, so all get the section`,
          `Choose from ${listOf(subagentNamesOf(fleet), 20)}.`,
        )
      : [];
  });
  return [...ofRecord, ...ofComments];
}
