import { groupBy, memoizeWeakly, unique } from '@memfleet/base/files';
import { bodyOf, holdsHardRule, type Section, sectionsAbove } from '@memfleet/instructions';
import type { Fleet } from '@memfleet/model';
import { soundsLikeRule } from '@memfleet/model/hook-script';
import type { Sources } from '../briefs/sources.ts';
import type { Subagent } from '../briefs/subagents.ts';
import { type Choice, choicesOf, subagentNamesOf } from '../choices.ts';
import type { SlimRecord } from '../record.ts';
import { citedBy } from './cited.ts';
import { whyNotFor } from './judge.ts';
import { profilesIn } from './profile.ts';
import { readerOf } from './subjects.ts';
import { has, words } from './words.ts';

/** Whether one subagent gets one section. */
export interface Cell {
  gets: boolean;
  why: string;
  choice: Choice | undefined;
  isCited: boolean;
}

const STEP =
  /^[^\p{L}\p{N}]*(?:(?:step|phase|paso|passo|étape|schritt|шаг|步骤|ステップ|단계) ?\d|(\d+[.)] ))/iu;

/** Headings that are steps of one procedure. Plain numbers right below the title only count chapters. */
const isStep = ({ heading, parent }: Section) => {
  const [match, plainNumber] = STEP.exec(heading) ?? [];
  return match !== undefined && (!plainNumber || Boolean(parent?.headings.length));
};

const QUALIFIES = words(
  'exceptions?\\b(?! handling), exemptions?, unless, excepci, ausnahme, исключени',
  '例外(?!処理|处理), 예외',
);

/** Sections that make sense only together: the steps of a procedure, those between a pair of tags, and an exception with its rule. */
const inseparableGroupsIn = memoizeWeakly(({ sections }: Sources): Section[][] =>
  [...groupBy(sections, ({ path }) => path).values()].flatMap((own) => {
    const withBelow = (tops: Section[]) =>
      own.filter((one) => [one, ...sectionsAbove(one)].some((above) => tops.includes(above)));
    const procedures = [...groupBy(own.filter(isStep), ({ parent }) => parent)]
      .filter(([, steps]) => steps.length > 1)
      .map(([parent, steps]) => [...(parent?.headings.length ? [parent] : []), ...withBelow(steps)]);
    const tagged = own.flatMap((section, at) =>
      [...section.text.matchAll(/^<([a-z][\w-]*)[^<>\n]*>\s*$/gim)].flatMap(([, tag]) => {
        const end = own.findIndex((other, index) => index >= at && other.text.includes(`</${tag}>`));
        return end > at ? [own.slice(at, end + 1)] : [];
      }),
    );
    const qualified = own.flatMap((section, at) =>
      at > 0 && has(section.heading, QUALIFIES) ? [own.slice(at - 1, at + 1)] : [],
    );
    return [...procedures, ...tagged, ...qualified];
  }),
);

/** A subsection may have the scope or the exceptions of a rule above it. */
const isPartOfRule = (section: Section) =>
  holdsHardRule(section) ||
  sectionsAbove(section).some((above) => above.headings.length > 0 && holdsHardRule(above));

const readersIn = memoizeWeakly((fleet: Fleet) =>
  memoizeWeakly(({ sections }: Sources) => readerOf(sections, subagentNamesOf(fleet))),
);

export const citationsIn = memoizeWeakly((fleet: Fleet) =>
  memoizeWeakly((subagent: Subagent) => {
    const isCited = citedBy(profilesIn(fleet)(subagent).text, fleet.root, subagent.sources);
    return new Set(subagent.sources.sections.filter(isCited));
  }),
);

/** Decides what each subagent gets, by the user's choices, its citations and its role. In doubt, text stays. */
export function selectorFor(
  fleet: Fleet,
  { to, omit = [] }: SlimRecord,
): (subagent: Subagent) => Map<Section, Cell> {
  const choiceFor = choicesOf(fleet, to);
  return (subagent) => {
    const { name, sources } = subagent;
    const [profile, read] = [profilesIn(fleet)(subagent), readersIn(fleet)(sources)];
    const parents = new Set(sources.sections.map(({ parent }) => parent));
    const judge = (section: Section): Cell => {
      const choice = choiceFor(section, name);
      const isCited = citationsIn(fleet)(subagent).has(section);
      const cell = (gets: boolean, why: string) => ({ gets, why, choice, isCited });
      if (parents.has(section) && !bodyOf(section) && !soundsLikeRule(section.heading))
        return { ...cell(false, 'only a heading'), choice: undefined };
      if (isCited && !choice?.excludesByName) return cell(true, 'its definition cites it');
      if (choice) return cell(choice.gets, choice.isComment ? 'your comment' : 'your choice');
      if (omit.includes(name))
        return isPartOfRule(section) ? cell(true, 'a hard rule') : cell(false, 'no hard rule');
      const reason = whyNotFor(profile, section, read(section));
      return cell(!reason, reason ?? 'it may need it');
    };
    const cells = new Map(sources.sections.map((section) => [section, judge(section)]));
    const isGiven = (section: Section) => cells.get(section)?.gets;
    const give = (section: Section, why: string) => {
      const cell = cells.get(section) as Cell;
      if (!cell.gets && !cell.choice) cells.set(section, { ...cell, gets: true, why });
    };
    for (let count = -1; count !== sources.sections.filter(isGiven).length; ) {
      count = sources.sections.filter(isGiven).length;
      for (const group of inseparableGroupsIn(sources).filter((some) => some.some(isGiven)))
        for (const section of group) give(section, 'it belongs with a section that stays');
      // What stands above a section may say where its rules apply.
      for (const section of unique(sources.sections.filter(isGiven).flatMap(sectionsAbove)))
        give(section, 'it opens a section that stays');
    }
    return cells;
  };
}
