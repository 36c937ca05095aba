import { unique } from '@memfleet/base/files';
import { checkoutsUsing, counterpartsIn } from '@memfleet/history';
import { type Agent, type Fleet, placeOf, sightingsOf, storeOf } from '@memfleet/model';
import type { AgentStore } from './agent-stores.ts';
import { formerNamesOf } from './renamed-by-git.ts';

/** The agents that leave a store here, or have left it, and that still use it in another checkout of this project. */
export function waitingFor(
  fleet: Fleet,
  store: string,
  agentStores: AgentStore[],
): { agents: Set<Agent>; roots: string[] } {
  const elsewhere = new Set(agentStores.flatMap(({ agent, dir }) => (dir === store ? [] : agent)));
  const formerOwner = agentStores.find(({ formerStores }) => formerStores.includes(store))?.agent;
  const namesakesOf = (agent: Agent) => {
    const names = [agent.name, ...formerNamesOf(fleet, agent)];
    return fleet.agents.filter((one) =>
      [one.name, ...formerNamesOf(fleet, one)].some((name) => names.includes(name)),
    );
  };
  const found = checkoutsUsing(fleet, [store])
    .filter(({ isSameProject }) => isSameProject)
    .flatMap(({ fleet: other }) => {
      const counterpartOf = counterpartsIn(fleet, other);
      const known = new Set(other.agents.map(counterpartOf));
      // An agent there with no counterpart here may have been renamed, so it may be any agent here that is unmatched
      // too.
      const mayBe = (agent: Agent) =>
        formerOwner ?? counterpartOf(agent) ?? fleet.agents.filter((one) => !known.has(one));
      // An undo there may have taken an agent's store from it under another name.
      const heldBy = (agent: Agent) =>
        agentStores.flatMap(({ agent: one, dir }) =>
          sightingsOf(fleet, dir).some((seen) => seen.isReleased && seen.place === placeOf(other, agent))
            ? one
            : [],
        );
      return other.agents
        .filter((agent) => storeOf(other, agent) === store)
        .flatMap((agent) => [mayBe(agent), namesakesOf(agent), heldBy(agent)].flat())
        .flatMap((agent) => (elsewhere.has(agent) ? { agent, root: other.root } : []));
    });
  return { agents: new Set(found.map(({ agent }) => agent)), roots: unique(found.map(({ root }) => root)) };
}
