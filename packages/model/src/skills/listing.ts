import { memoize, memoizeWeakly, recordOf, sumOf, uniqueBy } from '@memfleet/base/files';
import { stringWidth } from '@memfleet/base/lazy';
import { BUILT_IN_SKILLS, type Model, SKILL_LISTING_CAP, switchValue } from '../claude-code/index.ts';
import { clientStateOf } from '../context/client-state.ts';
import type { AgentContext } from '../context/context.ts';
import { mergedTable } from '../context/settings.ts';
import type { Skill } from './skills.ts';

export const BUDGET_VARIABLE = 'SLASH_COMMAND_TOOL_CHAR_BUDGET';
const WEEK_MS = 7 * 86_400_000;

/** One of the user's lines in the listing. */
export interface SkillEntry {
  skill: Skill;
  /** With no cap applied. */
  whole: string;
  line: string;
  /** `cut`: its description is too long. `dropped`: the listing has no room for it. */
  loss: 'cut' | 'dropped' | undefined;
}

interface SkillListing {
  entries: SkillEntry[];
  budget: number;
  /** What the client's own entries take. */
  builtInChars: number;
  /** The budget needed to list every description in full. */
  needs(): number;
}

/** One line of the listing, for a user's skill or a built-in one, and the room that its description needs. */
interface ListingLine {
  name: string;
  short: string;
  /** How much the description adds to the line, in chars and in terminal columns. */
  extraChars: number;
  extraWidth(): number;
  keepsDescription?: boolean;
}

/** The skills that the model can call from the start of a session. */
export const callableSkills = memoizeWeakly(({ skills, settings }: AgentContext) => {
  const overrides = mergedTable(settings, (data) => data.skillOverrides);
  // `skillOverrides` does not apply to a plugin's skills.
  const overrideOf = (name: string, plugin?: object) => (plugin ? 'on' : (overrides.get(name) ?? 'on'));
  const isOffered = (name: string, plugin?: object) => ['on', 'name-only'].includes(overrideOf(name, plugin));
  const names = new Set(skills.flatMap(({ name, hiddenBy }) => (hiddenBy ? [] : name)));
  const isUnbundled =
    settings.value('disableBundledSkills')?.value ||
    switchValue(settings.variable('CLAUDE_CODE_DISABLE_BUNDLED_SKILLS'));
  return {
    own: uniqueBy(
      skills.filter(({ name, plugin, hiddenBy }) => !hiddenBy && isOffered(name, plugin)),
      ({ name }) => name,
    ),
    builtIn: BUILT_IN_SKILLS.filter(
      ({ name, stays }) => !names.has(name) && isOffered(name) && (stays || !isUnbundled),
    ),
    isNameOnly: (name: string, plugin?: object) => overrideOf(name, plugin) === 'name-only',
  };
});

export const descriptionCapOf = ({ settings }: AgentContext): number =>
  settings.value('skillListingMaxDescChars')?.value ?? SKILL_LISTING_CAP.descriptionChars;

export function skillListingOf(context: AgentContext, { windowTokens, charsPerToken }: Model): SkillListing {
  const { settings } = context;
  const fraction = settings.value('skillListingBudgetFraction')?.value ?? SKILL_LISTING_CAP.fraction;
  return listingsOf(context)(
    Number(settings.variable(BUDGET_VARIABLE)) || Math.floor(windowTokens * charsPerToken * fraction),
  );
}

const listingsOf = memoizeWeakly((context: AgentContext) =>
  memoize((budget: number): SkillListing => {
    const { own, builtIn, isNameOnly } = callableSkills(context);
    const cap = descriptionCapOf(context);
    const lines = own.map((skill) => linesOf(skill, cap, isNameOnly(skill.name, skill.plugin)));
    const ofClient = builtIn.map(({ name, chars, breaks = 0, isCommand }): ListingLine => {
      const extraChars = isNameOnly(name) ? 0 : Math.min(chars, cap) + 2;
      const extraWidth = () => extraChars - (extraChars > chars ? breaks : 0);
      return { name, short: `- ${name}`, extraChars, extraWidth, keepsDescription: !isCommand };
    });
    const all = [...lines, ...ofClient];
    const described = linesWithDescriptions(context, all, budget);
    return {
      budget,
      entries: lines.map((candidate) => {
        const { skill, whole, long, short } = candidate;
        if (!described.has(candidate) && long !== short)
          return { skill, whole, line: short, loss: 'dropped' };
        return { skill, whole, line: long, loss: long === whole ? undefined : 'cut' };
      }),
      builtInChars: sumOf(
        ofClient,
        (line) => line.short.length + 1 + (described.has(line) ? line.extraChars : 0),
      ),
      needs: () =>
        sumOf(lines, ({ whole }) => widthOf(whole) + 1) +
        sumOf(ofClient, (line) => line.short.length + 1 + line.extraChars),
    };
  }),
);

/** Line breaks and other invisible chars become spaces. */
const oneLine = (text: string) =>
  text
    .replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, ' ')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

function linesOf(skill: Skill, cap: number, isNameOnly: boolean) {
  const { name, alias } = skill;
  const description = oneLine(skill.description);
  const short = alias && !isNameOnly ? `- ${name} (${alias})` : `- ${name}`;
  const lineWith = (text: string) => (isNameOnly ? short : `${short}: ${text}`);
  const whole = lineWith(description);
  const long = description.length > cap ? lineWith(`${description.slice(0, cap - 1)}…`) : whole;
  const extra = long.slice(short.length);
  return { skill, name, short, long, whole, extraChars: extra.length, extraWidth: () => widthOf(extra) };
}

/** ASCII, Latin letters, dashes, quotes and plain arrows take one column each. The library is slow, so it gets only other words. */
const NARROW = /^[ -~\u00c0-\u024f\u2010-\u2027\u2190-\u2193]*$/;
const widthOf = (text: string) =>
  NARROW.test(text)
    ? text.length
    : sumOf(text.split(/(?= )/), (word) =>
        NARROW.test(word) ? word.length : stringWidth().stringWidth(word),
      );

/**
 * The lines that keep their descriptions. The client starts with names only, then adds whole descriptions while they
 * fit, the most used skill first.
 */
function linesWithDescriptions(context: AgentContext, all: ListingLine[], budget: number): Set<ListingLine> {
  // No char is wider than two columns, so most listings need no measuring.
  const mostWidth = sumOf(
    all,
    (line) => (line.short.length + line.extraChars) * (line.keepsDescription ? 1 : 2) + 1,
  );
  if (mostWidth <= budget) return new Set(all);
  const described = new Set(all.filter(({ keepsDescription }) => keepsDescription));
  let room =
    budget +
    1 -
    sumOf(all, ({ short }) => widthOf(short) + 1) -
    sumOf(described, (line) => line.extraWidth());
  const scoreOf = memoize((name: string) => recentUseOf(context, name));
  for (const line of all.toSorted((a, b) => scoreOf(b.name) - scoreOf(a.name))) {
    if (described.has(line) || line.extraWidth() > room) continue;
    room -= line.extraWidth();
    described.add(line);
  }
  return described;
}

/** The client's count of a skill's uses on this machine. It halves each week, down to a tenth. */
export function recentUseOf({ fleet, agent }: AgentContext, name: string): number {
  const { usageCount, lastUsedAt } = recordOf(recordOf(clientStateOf(fleet, agent).skillUsage)[name]);
  if (typeof usageCount !== 'number' || typeof lastUsedAt !== 'number') return 0;
  return usageCount * Math.max(0.1, 0.5 ** ((Date.now() - lastUsedAt) / WEEK_MS));
}
