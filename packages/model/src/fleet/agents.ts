import { relative, sep } from 'node:path';
import { groupBy, unique } from '@memfleet/base/files';
import { foundAgents, rolesOf, rootAgent } from './found-agents.ts';
import { assertDistinct, listedAgents } from './listed-agents.ts';
import type { Agent, Fleet, Workspace } from './types.ts';

/** Without `discover`, a list of agents is taken to be complete. */
export const discoversAgents = ({ config }: Workspace): boolean => config.discover ?? !config.agents;

export function findAgents(workspace: Workspace): Pick<Fleet, 'agents' | 'passedOver'> {
  const listed = listedAgents(workspace);
  const hasRoot = listed.some(({ isRoot }) => isRoot);
  const given = hasRoot ? listed : [rootAgent(workspace), ...listed];
  assertDistinct(workspace, given);
  if (!discoversAgents(workspace))
    return { agents: given.toSorted((a, b) => Number(b.isRoot) - Number(a.isRoot)), passedOver: [] };

  const { agents: found, passedOver } = foundAgents(workspace);
  const entriesFor = entryFinder(listed);
  // Names are made distinct before the config's list is applied, so that renaming one of two same-named agents does not
  // rename the other.
  const foundOrListed = withDistinctNames(workspace, found).flatMap((agent) => entriesFor(agent) ?? agent);
  const foundDirs = new Set(found.map(({ dir }) => dir));
  const rolesOfAdded = listed
    .filter(({ dir, listedAs }) => !foundDirs.has(dir) && !listedAs?.configDir && !listedAs?.agent)
    .flatMap((host) => rolesOf(workspace, host))
    .filter((agent) => !entriesFor(agent));
  const listedDirs = new Set(listed.flatMap(({ dir, configDir }) => [dir, configDir]));
  return {
    agents: withDistinctNames(workspace, unique([...foundOrListed, ...listed, ...rolesOfAdded])),
    passedOver: passedOver.filter(({ dir }) => !listedDirs.has(dir)),
  };
}

/** The agents that memfleet would find, and that a complete list in the config leaves out. */
export function unlistedAgents(fleet: Fleet): Agent[] {
  if (discoversAgents(fleet)) return [];
  const dirs = new Set(fleet.agents.flatMap(({ dir, configDir }) => [dir, fleet.files.realPath(configDir)]));
  const entriesFor = entryFinder(fleet.agents);
  return foundAgents(fleet).agents.filter((agent) =>
    agent.role ? !entriesFor(agent) : !dirs.has(agent.dir),
  );
}

/** Finds the config's entries for a discovered agent: those whose launch dir or config dir is the agent's directory. */
function entryFinder(listed: Agent[]): (found: Agent) => Agent[] | undefined {
  const startOf = ({ dir, role }: Agent) => `${dir}\0${role ?? ''}`;
  const byStart = groupBy(listed, startOf);
  const byConfigDir = groupBy(listed, ({ configDir }) => configDir);
  const roots = listed.filter(({ isRoot }) => isRoot);
  return (found) => {
    if (found.isRoot) return roots.length > 0 ? roots : undefined;
    return byStart.get(startOf(found)) ?? (found.role ? undefined : byConfigDir.get(found.dir));
  };
}

/**
 * A name becomes a store's directory, so two may not differ by case alone. Agents with the same name are renamed after
 * their paths.
 */
function withDistinctNames({ root }: Workspace, agents: Agent[]): Agent[] {
  const byName = groupBy(agents, ({ name }) => name.toLowerCase());
  const taken = new Set(byName.keys());
  return agents.map((agent) => {
    if (agent.isRoot || agent.listedAs || byName.get(agent.name.toLowerCase())?.length === 1) return agent;
    const segments = [...relative(root, agent.dir).split(sep), agent.role].filter(Boolean);
    const base = (segments.length > 2 && segments[0] === 'agents' ? segments.slice(1) : segments).join('-');
    let name = base;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${base}-${number}`;
    taken.add(name.toLowerCase());
    return { ...agent, name };
  });
}
