import { dirname } from 'node:path';
import { formatNumber, isInside, listOf, plural, sumOf, unique } from '@memfleet/files';
import {
  type AgentContext,
  type Block,
  type Listing,
  listingsOverBudget,
  ownSettingsFile,
  recentUseOf,
  showPath,
} from '@memfleet/model';
import { spawnsOf } from '@memfleet/transcripts';
import { forEachAgent, type Rule } from '../rule.ts';
import { exampleSkills } from '../shared/skills.ts';

const SKILLS = exampleSkills(9, 'Use it when a release is cut, tagged or rolled back.\n'.repeat(18));

export const listingBudget: Rule = {
  id: 'listing-budget',
  summary: 'Your skills, or your subagents, take more than their share of each spawn.',
  explanation:
    "Each subagent gets both listings, and writes them to the cache anew. A warning past `listingBudget`, 8,000 chars for each by default, without the client's own entries. The finding has the setting that brings it under, for the least used and then the longest. That hides something from the model, so `--fix` leaves it to you.",
  check: forEachAgent((context) =>
    listingsOverBudget(context).map((listing) => {
      const { fleet, agent } = context;
      const { channel, entries, chars, budget } = listing;
      const isSkills = channel === 'skill-listing';
      const setting = (isSkills ? fewerDescriptions : fewerSubagents)(context, listing, chars - budget);
      const file = showPath(fleet, ownSettingsFile(fleet, agent).path);
      const { path } = entries.find((entry) => isInside(fleet.root, entry.path)) ?? (entries[0] as Block);
      return {
        severity: 'warning',
        file: /.*[/\\](?:skills|commands|agents)(?=[/\\])/.exec(path)?.[0] ?? dirname(path),
        subject: channel,
        message: `The listing of ${plural(entries.length, isSkills ? 'skill' : 'subagent')} adds ${formatNumber(chars)} chars to the main thread and to each spawn, past the budget of ${formatNumber(budget)}.`,
        fix: `Shorten the longest descriptions: ${longestOf(entries)}. ${isSkills ? 'Or list some by name only' : 'Or hide the subagents that you do not use'}. This in ${file} is enough: ${JSON.stringify(setting)}`,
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
      const isNeeded = left > 0 && saves(entry) > 0;
      left -= saves(entry);
      return isNeeded;
    });
}

function fewerDescriptions(context: AgentContext, { entries }: Listing, excess: number): object {
  // Room that is freed goes to descriptions that were dropped, so those count too.
  const whole = entries.map((entry) => ({ ...entry, loaded: entry.text }));
  const regained = sumOf(whole, charsOf) - sumOf(entries, charsOf);
  // The setting does nothing to a plugin's skill, so its plugin must go.
  const saves = (entry: Block) => charsOf(entry) - (entry.plugin ? 0 : `- ${entry.name}`.length);
  const timesUsed = (name: string) => recentUseOf(context, name);
  const own = firstToGo(
    whole.filter(({ plugin }) => !plugin),
    timesUsed,
    saves,
    excess + regained,
  );
  const ofPlugins = firstToGo(
    whole.filter(({ plugin }) => plugin?.id),
    timesUsed,
    saves,
    excess + regained - sumOf(own, saves),
  );
  const table = (keys: (string | undefined)[], value: unknown) =>
    keys.length > 0 ? Object.fromEntries(unique(keys).map((key) => [key, value])) : undefined;
  return {
    skillOverrides: table(
      own.map(({ name }) => name),
      'name-only',
    ),
    enabledPlugins: table(
      ofPlugins.map(({ plugin }) => plugin?.id),
      false,
    ),
  };
}

function fewerSubagents({ fleet, agent }: AgentContext, { entries }: Listing, excess: number): object {
  const spawns = spawnsOf(fleet, agent);
  const hidden = firstToGo(entries, (name) => spawns.get(name)?.length ?? 0, charsOf, excess);
  return { permissions: { deny: hidden.map(({ name }) => `Agent(${name})`) } };
}
