import { dirname } from 'node:path';
import { formatNumber, isInside, listOf, plural, sumOf, unique } from '@memfleet/base/files';
import {
  type AgentContext,
  type Block,
  type Listing,
  listingsOverBudget,
  ownSettingsFile,
  type Plugin,
  recentUseOf,
  showPath,
} from '@memfleet/model';
import { spawnsOf } from '@memfleet/model/transcripts';
import { forEachAgent, type Rule } from '../rule.ts';
import { exampleSkills } from '../shared/skills.ts';
import { isCalledFor } from '../shared/workflow.ts';

const SKILLS = exampleSkills(9, 'Use it when a release is cut, tagged or rolled back.\n'.repeat(18));

export const listingBudget: Rule = {
  id: 'listing-budget',
  summary: 'Your skills, or your subagents, take more than their share of each spawn.',
  explanation:
    "Each subagent gets both listings, and writes them to the cache anew. A warning past `listingBudget`, 8,000 chars for each by default, without the client's own entries. The finding has the setting that brings it under, for the least used and then the longest. It never hides a subagent, or turns off a plugin, that your instructions, skills or other subagents name. The setting hides something from the model, so `--fix` leaves it to you.",
  check: forEachAgent((context) =>
    listingsOverBudget(context).map((listing) => {
      const { fleet, agent } = context;
      const { channel, entries, chars, budget } = listing;
      const isSkills = channel === 'skill-listing';
      const { setting, isEnough } = (isSkills ? fewerDescriptions : fewerSubagents)(
        context,
        listing,
        chars - budget,
      );
      const file = showPath(fleet, ownSettingsFile(fleet, agent).path);
      const hide = isSkills ? 'list some by name only' : 'hide the subagents that nothing calls for';
      const orHide = setting
        ? ` Or ${hide}. This in ${file} ${isEnough ? 'is enough' : 'is a start'}: ${JSON.stringify(setting)}`
        : '';
      const { path } = entries.find((entry) => isInside(fleet.root, entry.path)) ?? (entries[0] as Block);
      return {
        severity: 'warning',
        file: /.*[/\\](?:skills|commands|agents)(?=[/\\])/.exec(path)?.[0] ?? dirname(path),
        subject: channel,
        message: `The listing of ${plural(entries.length, isSkills ? 'skill' : 'subagent')} adds ${formatNumber(chars)} chars to the main thread and to each spawn, past the budget of ${formatNumber(budget)}.`,
        fix: `Shorten the longest descriptions: ${longestOf(entries)}.${orHide}`,
        size: chars,
      };
    }),
  ),
  examples: () => ({
    bad: SKILLS,
    good: { ...SKILLS, '.claude/settings.json': { skillOverrides: { 'task-9': 'name-only' } } },
  }),
};

const charsOf = ({ loaded = '' }: Block) => loaded.length;

const longestOf = (entries: Block[]) =>
  listOf(
    entries
      .toSorted((a, b) => charsOf(b) - charsOf(a))
      .slice(0, 3)
      .map((entry) => `${entry.name} (${formatNumber(charsOf(entry))})`),
  );

/** Picks entries to hide, the least used first and then the longest, until they save `excess` chars. */
function firstToGo(
  entries: Block[],
  timesUsed: (name: string) => number,
  saves: (entry: Block) => number,
  excess: number,
): Block[] {
  let left = excess;
  return entries
    .toSorted((a, b) => timesUsed(a.name ?? '') - timesUsed(b.name ?? '') || charsOf(b) - charsOf(a))
    .filter((entry) => {
      const mustGo = left > 0 && saves(entry) > 0;
      left -= saves(entry);
      return mustGo;
    });
}

interface Cure {
  setting: object | undefined;
  isEnough: boolean;
}

/** Turning a plugin off takes its subagents and its hooks too. */
const isNeeded = (context: AgentContext, { dir }: Plugin) =>
  context.hookSources.some(({ plugin }) => plugin?.dir === dir) ||
  [...context.skills, ...context.definitions].some(
    (part) => part.plugin?.dir === dir && isCalledFor(context, part, dir),
  );

function fewerDescriptions(context: AgentContext, { entries }: Listing, excess: number): Cure {
  // Room that is freed goes to descriptions that were dropped, so those count too.
  const whole = entries.map((entry) => ({ ...entry, loaded: entry.text }));
  const regained = sumOf(whole, charsOf) - sumOf(entries, charsOf);
  // `skillOverrides` has no effect on a plugin's skill, so the whole plugin has to be turned off.
  const saves = (entry: Block) => charsOf(entry) - (entry.plugin ? 0 : `- ${entry.name}`.length);
  const timesUsed = (name: string) => recentUseOf(context, name);
  const own = firstToGo(
    whole.filter(({ plugin }) => !plugin),
    timesUsed,
    saves,
    excess + regained,
  );
  const spare = context.plugins.filter((plugin) => plugin.id && !isNeeded(context, plugin));
  const ofPlugins = firstToGo(
    whole.filter(({ plugin }) => plugin && spare.includes(plugin)),
    timesUsed,
    saves,
    excess + regained - sumOf(own, saves),
  );
  const table = (keys: (string | undefined)[], value: unknown) =>
    keys.length > 0 ? Object.fromEntries(unique(keys).map((key) => [key, value])) : undefined;
  const setting = {
    skillOverrides: table(
      own.map(({ name }) => name),
      'name-only',
    ),
    enabledPlugins: table(
      ofPlugins.map(({ plugin }) => plugin?.id),
      false,
    ),
  };
  const hidden = [...own, ...ofPlugins];
  return {
    setting: hidden.length > 0 ? setting : undefined,
    isEnough: sumOf(hidden, saves) >= excess + regained,
  };
}

function fewerSubagents(context: AgentContext, { entries }: Listing, excess: number): Cure {
  const spawns = spawnsOf(context.fleet, context.agent);
  const spare = entries.filter((entry) => !isCalledFor(context, entry));
  const hidden = firstToGo(spare, (name) => spawns.get(name)?.length ?? 0, charsOf, excess);
  const deny = hidden.map(({ name }) => `Agent(${name})`);
  return {
    setting: deny.length > 0 ? { permissions: { deny } } : undefined,
    isEnough: sumOf(hidden, charsOf) >= excess,
  };
}
