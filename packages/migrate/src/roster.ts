import { basename, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isDir, isInside, listOf, MemfleetError, plural, unique } from '@memfleet/base/files';
import { Draft, Overlay, type Plan } from '@memfleet/history/plan';
import {
  type AgentConfig,
  assertLayoutKnown,
  discoversAgents,
  type Fleet,
  loadFleet,
  narrowedTo,
  showPath,
  widened,
} from '@memfleet/model';
import { faultInName } from './agent-name.ts';
import { writeConfigKey } from './config-edit.ts';

export interface RosterOptions {
  /** Directories to count as agents too, from the root of the fleet. */
  addAgent?: string[];
  /** Maps present names to new names. */
  rename?: Record<string, string>;
  /** Whether a directory that is laid out like a config dir is used as a launch dir or as a config dir. */
  layout?: 'launch-dir' | 'config-dir';
  /** Narrows the plan to the agents that have these names afterwards. */
  agent?: string[];
}

interface RosterPlan extends Plan {
  /** The fleet as the plan leaves it. */
  fleet: Fleet;
  /** The name that each of its agents had, or would have had, without a rename. */
  formerNames: Map<string, string>;
}

/** Corrects who the agents are, by listing them in the config. */
export function planRoster(fleet: Fleet, options: RosterOptions): RosterPlan {
  const draft = new Draft(fleet.files, fleet.root);
  const entries = [...presentEntries(fleet, options), ...addedEntries(fleet, options)];
  const renames = new Map(Object.entries(options.rename ?? {}));
  const names = entries.map(({ name }) => renames.get(name) ?? name);
  assertNames(entries, renames, names);

  const listed = entries.flatMap(({ name, entry, mustBeListed }, index) => {
    if (names[index] !== name) return [{ ...entry, name: names[index] }];
    return mustBeListed ? [entry] : [];
  });
  const present = fleet.agents.flatMap(({ listedAs }) => listedAs ?? []);
  const formerNames = new Map(entries.map(({ name }, index) => [names[index] as string, name]));
  if (isDeepStrictEqual(listed, present))
    return { ...draft.finish(), fleet: narrowedTo(fleet, options.agent), formerNames };

  // Listing an agent fixes whether its directory is a launch dir or a config dir. Where that is unclear, the user must
  // say.
  if (!options.layout) assertLayoutKnown(widened(fleet));
  const file = writeConfigKey(draft, fleet, 'agents', listed);
  if (discoversAgents(fleet) && !fleet.config.discover) writeConfigKey(draft, fleet, 'discover', true);
  draft.say(`List ${plural(listed.length, 'agent')} in ${showPath(fleet, file)}.`);
  const isNarrowed = fleet.selected.length < fleet.agents.length;
  const agents =
    options.agent ?? (isNarrowed ? fleet.selected.map(({ name }) => renames.get(name) ?? name) : []);
  const { root: dir, environment, client } = fleet;
  const files = new Overlay(fleet.files, draft.finish().changes);
  return {
    ...draft.finish(),
    fleet: loadFleet({ dir, environment, files, agents, clientVersion: client.version }),
    formerNames,
  };
}

interface Entry {
  name: string;
  entry: AgentConfig;
  /** Discovery alone would not find it, or would find it differently. */
  mustBeListed: boolean;
}

function presentEntries(fleet: Fleet, { layout }: RosterOptions): Entry[] {
  return fleet.agents.map((agent) => {
    const { name, dir, role, mayBeConfigDir, listedAs } = agent;
    if (listedAs) return { name, entry: listedAs, mustBeListed: true };
    const isConfigDir = mayBeConfigDir && layout === 'config-dir';
    const entry = {
      ...(name !== (role ?? basename(dir)) && { name }),
      [isConfigDir ? 'configDir' : 'dir']: showPath(fleet, dir),
      ...(role && { agent: role }),
    };
    return { name, entry, mustBeListed: Boolean(mayBeConfigDir && layout) };
  });
}

/** A directory that is already an agent is skipped, so that the command can be run twice. */
function addedEntries(fleet: Fleet, { addAgent = [] }: RosterOptions): Entry[] {
  const dirs = unique(addAgent.map((given) => fleet.files.realPath(resolve(fleet.root, given))));
  const taken = new Set(fleet.agents.map(({ name }) => name.toLowerCase()));
  return dirs
    .filter((dir) => !fleet.agents.some((agent) => agent.dir === dir || agent.configDir === dir))
    .map((dir) => {
      if (!isDir(fleet.files, dir) || !isInside(fleet.root, dir))
        throw new MemfleetError('is not a directory in this repo', {
          code: 'not-found',
          file: dir,
          nextStep: 'Name the directory that the agent starts in, from the root of the repo.',
        });
      const path = showPath(fleet, dir);
      const name = taken.has(basename(dir).toLowerCase()) ? path.replaceAll('/', '-') : basename(dir);
      taken.add(name.toLowerCase());
      return { name, entry: { ...(name !== basename(dir) && { name }), dir: path }, mustBeListed: true };
    });
}

function assertNames(entries: Entry[], renames: Map<string, string>, names: string[]): void {
  const known = entries.map(({ name }) => name);
  for (const [from, to] of renames) {
    const refuse = (cause: string, nextStep: string) =>
      new MemfleetError(`cannot rename "${from}" to "${to}": ${cause}`, { code: 'usage', nextStep });
    if (!known.includes(from) && !known.includes(to))
      throw refuse('no agent has that name', `Choose from ${listOf(known, 20)}.`);
    const fault = faultInName(to);
    if (fault) throw refuse(fault, 'Choose another name.');
    if (names.filter((name) => name.toLowerCase() === to.toLowerCase()).length > 1)
      throw refuse('that name is taken', 'Choose another name.');
  }
}
