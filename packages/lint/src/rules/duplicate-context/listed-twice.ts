import { dirname } from 'node:path';
import { formatNumber, groupBy, listOf, plural, sumOf } from '@memfleet/base/files';
import {
  type AgentContext,
  type Block,
  type Listing,
  listingsOf,
  mainThread,
  ownSettingsFile,
  showPath,
} from '@memfleet/model';
import type { AgentProblem } from '../../rule.ts';
import { directionsOf } from '../../shared/workflow.ts';

/** This many names in common are no accident, even if the descriptions have drifted apart. */
const MANY = 5;
const TELLING_CHARS = 60;

interface Pair {
  first: Block;
  /** Always a plugin's entry. */
  second: Block;
  isAlike: boolean;
}

const shortName = ({ name = '' }: Block) => name.replace(/.*:/, '');
const descriptionOf = ({ text = '' }: Block) =>
  text.slice(text.indexOf(': ') + 2).replace(/ \(Tools: .*\)$/, '');
const sourceOf = ({ plugin, path }: Block) =>
  plugin?.dir ?? /.*[/\\](?:skills|commands|agents)(?=[/\\])/.exec(path)?.[0] ?? dirname(path);

/** A plugin's entries are prefixed with the plugin's name, so the client does not notice that they are duplicates. */
export function listedTwice(context: AgentContext): AgentProblem[] {
  if (context.plugins.length === 0) return [];
  return listingsOf(context, mainThread(context)).flatMap((listing) =>
    [...groupBy(pairsIn(listing), ({ first, second }) => `${sourceOf(first)}\0${sourceOf(second)}`).values()]
      .map((pairs) => (pairs.length >= MANY ? pairs : pairs.filter(({ isAlike }) => isAlike)))
      .filter((pairs) => pairs.length > 0)
      .map((pairs) => problemOf(context, listing, pairs)),
  );
}

function pairsIn({ entries }: Listing): Pair[] {
  const [byName, byDescription] = [new Map<string, Block>(), new Map<string, Block>()];
  const ownFirst = entries
    .filter((entry) => entry.text?.includes(': '))
    .sort((a, b) => Number(Boolean(a.plugin)) - Number(Boolean(b.plugin)));
  return ownFirst.flatMap((second) => {
    const description = descriptionOf(second);
    const first = byName.get(shortName(second)) ?? byDescription.get(description);
    if (first && second.plugin && sourceOf(first) !== sourceOf(second))
      return { first, second, isAlike: descriptionOf(first) === description };
    byName.set(shortName(second), second);
    if (description.length >= TELLING_CHARS) byDescription.set(description, second);
    return [];
  });
}

function problemOf(context: AgentContext, { channel }: Listing, pairs: Pair[]): AgentProblem {
  const { fleet } = context;
  const { first, second } = pairs[0] as Pair;
  const chars = sumOf(pairs, (pair) => pair.second.loaded?.length ?? 0);
  const nameOf = (entry: Block) =>
    entry.plugin ? `the plugin ${entry.plugin.id ?? entry.plugin.name}` : showPath(fleet, sourceOf(entry));
  const isSkills = channel === 'skill-listing';
  const names = listOf(
    pairs.map((pair) => shortName(pair.first)),
    3,
  );
  return {
    severity: pairs.some(({ isAlike }) => isAlike) ? 'warning' : 'info',
    file: sourceOf(first),
    subject: `${channel} ${nameOf(second)}`,
    message: `${plural(pairs.length, isSkills ? 'skill or command is' : 'subagent is', isSkills ? 'skills or commands are' : 'subagents are')} listed twice, from ${nameOf(first)} and from ${nameOf(second)}: ${names}. That adds ${formatNumber(chars)} chars to the main thread and to each spawn.`,
    fix: cureOf(context, isSkills, pairs),
    size: chars,
  };
}

/** The advice never hides a copy that the instructions call by name. */
function cureOf(context: AgentContext, isSkills: boolean, pairs: Pair[]): string {
  const { fleet, agent } = context;
  const { first, second } = pairs[0] as Pair;
  const put = (setting: object) =>
    `this in ${showPath(fleet, ownSettingsFile(fleet, agent).path)}: ${JSON.stringify(setting)}`;
  const isNamed = ({ name = '' }: Block) => directionsOf(context).some(({ text }) => text.includes(name));
  if (isSkills && !first.plugin) {
    // The model can still call a skill that is listed by name only.
    const overrides = pairs.map((pair) => [
      pair.first.name,
      isNamed(pair.first) ? 'name-only' : 'user-invocable-only',
    ]);
    return `Delete your own copies if you have not changed them, or put ${put({ skillOverrides: Object.fromEntries(overrides) })}`;
  }
  const spare = pairs.flatMap((pair) => [pair.second, pair.first].find((entry) => !isNamed(entry)) ?? []);
  if (!isSkills && spare.length > 0)
    return `Hide one of each with ${put({ permissions: { deny: spare.map(({ name }) => `Agent(${name})`) } })}`;
  const partsOf = ({ plugin }: Block) =>
    [...context.skills, ...context.definitions].filter((part) => part.plugin === plugin).length;
  const smaller = partsOf(first) < partsOf(second) ? first : second;
  return isSkills && smaller.plugin?.id
    ? `If you need nothing else of ${smaller.plugin.name}, turn it off with ${put({ enabledPlugins: { [smaller.plugin.id]: false } })}`
    : 'Remove one of the two, and correct the instructions that name it.';
}
