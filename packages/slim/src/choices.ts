import { groupBy, listOf, memoizeWeakly, unique, uniqueBy } from '@memfleet/base/files';
import { type Section, sectionsAbove } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { BUILT_IN_SUBAGENTS } from '@memfleet/model/claude-code';
import { subagentsOf } from './briefs/subagents.ts';
import { marksIn } from './marks.ts';
import { sectionsNamed } from './names.ts';
import { gives, namesIn, type SectionPlace } from './places.ts';

/** What the owner has said about one section and one subagent. */
export interface Choice {
  gets: boolean;
  isComment: boolean;
  /** It names this very subagent as one to spare. */
  isPointed: boolean;
}

/** A choice that has no effect any more, or never had. */
export interface Lapse {
  /** Undefined for one in slim's record. */
  at?: { path: string; line: number };
  subject: string;
  message: string;
  fix: string;
}

/** Every section that a brief can hold. */
export const sharedSectionsOf = memoizeWeakly((fleet: Fleet): Section[] =>
  unique(uniqueBy(subagentsOf(fleet), ({ sources }) => sources).flatMap(({ sources }) => sources.sections)),
);

export const subagentNamesOf = (fleet: Fleet): string[] => unique(subagentsOf(fleet).map(({ name }) => name));

const marksOf = memoizeWeakly((fleet: Fleet) =>
  [...groupBy(sharedSectionsOf(fleet), ({ path }) => path)].flatMap(([path, own]) =>
    marksIn(fleet, path, own),
  ),
);

export const strangersIn = (fleet: Fleet, place: SectionPlace): string[] =>
  namesIn(place)
    .map(({ name }) => name)
    .filter((name) => ![...subagentNamesOf(fleet), ...BUILT_IN_SUBAGENTS].includes(name));

/** A misspelt or renamed subagent must not lose a section, so a list that would give it one gives it to all. */
const inEffect = (fleet: Fleet, place: SectionPlace) =>
  strangersIn(fleet, place).some((name) => gives(place, name)) || place === ',' ? 'keep' : place;

/** Where a comment and a recorded choice disagree, the subagent gets the section. */
export function choicesOf(fleet: Fleet, to: Record<string, SectionPlace>) {
  const recorded = groupBy(
    Object.entries(to).flatMap(([name, written]) => {
      const place = inEffect(fleet, written);
      return sectionsNamed(sharedSectionsOf(fleet), name).map((section) => ({ section, place }));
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
    const isPointed = namesIn(last ?? 'keep').some(({ name, sign }) => name === subagent && sign === '-');
    const byComment = commentsOn(section)?.some((place) => gives(place, subagent) !== false);
    if (byComment || (byComment === false && byRecord === undefined))
      return { gets: byComment, isComment: true, isPointed: false };
    return byRecord === undefined ? undefined : { gets: byRecord, isComment: false, isPointed };
  };
}

/** `nameable` are the sections that a recorded choice may name. */
export function lapsesOf(fleet: Fleet, to: Record<string, SectionPlace>, nameable: Section[]): Lapse[] {
  const unknown = (place: SectionPlace) =>
    `names ${listOf(strangersIn(fleet, place))}, and no subagent has that name`;
  const ofRecord = Object.entries(to).flatMap(([name, place]): Lapse[] => {
    const isGone = sectionsNamed(nameable, name).length === 0;
    if (!isGone && strangersIn(fleet, place).length === 0) return [];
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
    if (place === ',')
      return lapse('names no subagent', 'Write it as <!-- memfleet:for reviewer, tester -->.');
    return strangersIn(fleet, place).length > 0
      ? lapse(
          `${unknown(place)}, so all get the section`,
          `Choose from ${listOf(subagentNamesOf(fleet), 20)}.`,
        )
      : [];
  });
  return [...ofRecord, ...ofComments];
}
