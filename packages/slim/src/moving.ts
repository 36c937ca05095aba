import { memoize } from '@memfleet/base/files';
import type { Section } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { subagentsOf } from './briefs/subagents.ts';
import { choicesOf } from './choices.ts';
import { choiceFor, sectionsNamed } from './names.ts';
import type { MoveOptions } from './on-demand/index.ts';
import { isMove } from './places.ts';
import type { SlimRecord } from './record.ts';
import { citationsIn } from './select/select.ts';
import type { SlimOptions } from './types.ts';

/** The options for moving sections out of their files, from the user's choices and what the definitions cite. */
export function moveOptionsFor(
  fleet: Fleet,
  { to }: SlimRecord,
  { onDemand, judged, to: flagged = {} }: SlimOptions,
  budget: number,
): MoveOptions {
  // By id, since the sections are read again after each kind of move.
  const needs = memoize<void, Map<string, string>>(() => {
    const byComment = choicesOf(fleet, {});
    return new Map(
      subagentsOf(fleet).flatMap((subagent) =>
        subagent.sources.sections.flatMap((section): [string, string][] => {
          if (byComment(section, subagent.name)) return [[section.id, 'a memfleet comment says who gets it']];
          return citationsIn(fleet)(subagent).has(section) ? [[section.id, `${subagent.name} cites it`]] : [];
        }),
      ),
    );
  });
  const keptByPlanFile = new Set(judged?.sections.flatMap(({ id, place }) => (isMove(place) ? [] : id)));
  return {
    budget: onDemand ? budget : undefined,
    chosen(section: Section) {
      const place = choiceFor(to, section);
      return place === undefined || isMove(place) ? place : 'stay';
    },
    isJustChosen: (section) =>
      Object.keys(flagged).some((name) => sectionsNamed([section], name).length > 0) ||
      (judged?.version !== 1 && Boolean(judged?.sections.some(({ id }) => id === section.id))),
    whyNeeded: ({ id }) => needs().get(id) ?? (keptByPlanFile.has(id) ? 'the plan file keeps it' : undefined),
    wordings: new Map(judged?.pointers?.map(({ file, when }) => [file, when.replace(/\.$/, '')])),
  };
}
