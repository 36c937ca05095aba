import { isDeepStrictEqual } from 'node:util';
import { type Draft, Overlay, type Plan } from '@memfleet/history/plan';
import { type AgentConfig, discoversAgents, type Fleet, loadFleet } from '@memfleet/model';
import { renewBriefsIn } from '@memfleet/slim';
import { writeConfigKey } from '../config-edit.ts';

/** Replaces an agent's entry in the config, removes it, or with no `entry` adds one. */
export function replaceConfigEntry(
  draft: Draft,
  fleet: Fleet,
  entry: AgentConfig | undefined,
  next: AgentConfig | undefined,
): void {
  const { agents = [], discover } = fleet.config;
  const listed = entry
    ? agents.flatMap((one) => (one === entry ? (next ?? []) : one))
    : [...agents, ...(next ? [next] : [])];
  if (isDeepStrictEqual(listed, agents)) return;
  writeConfigKey(draft, fleet, 'agents', listed);
  if (discoversAgents(fleet) && !discover) writeConfigKey(draft, fleet, 'discover', true);
}

/** Renames or removes an agent in the config's `split` and `lint` keys. A split stops at a name that is no agent's. */
export function renameInConfig(draft: Draft, fleet: Fleet, name: string, next: string | undefined): void {
  const { split, lint } = fleet.config;
  const follow = (names: string[]) => names.flatMap((one) => (one.trim() === name ? (next ?? []) : one));
  const assign = Object.entries(split?.assign ?? {}).flatMap(([glob, owner]) => {
    const owners = follow(typeof owner === 'string' ? owner.split(',') : owner);
    return owners.length > 0 ? [[glob, typeof owner === 'string' ? owners.join() : owners]] : [];
  });
  if (split?.assign && !isDeepStrictEqual(Object.entries(split.assign), assign))
    writeConfigKey(draft, fleet, 'split', { ...split, assign: Object.fromEntries(assign) });
  const ignore = lint?.ignore?.flatMap((one) => {
    if (typeof one === 'string' || !one.agents?.includes(name)) return [one];
    return follow(one.agents).length > 0 ? [{ ...one, agents: follow(one.agents) }] : [];
  });
  if (!isDeepStrictEqual(ignore, lint?.ignore)) writeConfigKey(draft, fleet, 'lint', { ...lint, ignore });
}

/** The fleet as the draft leaves it, with its agents discovered again. */
export function fleetAfter(draft: Draft, { root, environment, files, client }: Fleet): Fleet {
  return loadFleet({
    dir: root,
    environment,
    files: new Overlay(files, draft.finish().changes),
    clientVersion: client.version,
  });
}

/** Ends a plan that changes who the agents are, and so what their subagents' briefs must hold. */
export function finishWithBriefs(draft: Draft, fleet: Fleet): Plan {
  renewBriefsIn(draft, fleet, () => fleetAfter(draft, fleet));
  return draft.finish();
}
