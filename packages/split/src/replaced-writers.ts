import { listOf } from '@memfleet/base/files';
import {
  bornAt,
  type Fleet,
  hasMark,
  mainRootOf,
  ownSettingsFile,
  placeOf,
  sightingsOf,
} from '@memfleet/model';
import { labelled } from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import { wasCheckedOutUnsplit } from './checked-out.ts';
import type { StoreSurvey } from './owners/survey.ts';
import { question } from './questions.ts';

/**
 * Whether another agent may have had this agent's directory at that time. The agent had its store by then, yet its
 * settings have come into the directory only afterwards, as when git restores them.
 */
function mayHaveBeenReplaced(fleet: Fleet, { agent, dir, isNew }: AgentStore, time: number): boolean {
  const settingsBorn = fleet.files.stat(ownSettingsFile(fleet, agent).path)?.birthtimeMs ?? 0;
  if (isNew || agent.isRoot || time < bornAt(fleet, agent) || time > settingsBorn) return false;
  const seen = sightingsOf(fleet, dir).at(-1);
  if (!seen) return !wasCheckedOutUnsplit(fleet, agent, dir);
  const wasInUseHere = seen.mark && !seen.isReleased && seen.project.checkout === mainRootOf(fleet);
  return Boolean(wasInUseHere) && !hasMark(fleet, agent, seen);
}

/** Throws if an agent would get memories that an agent in its place may have saved. */
export function assertNoReplacedWriter(
  fleet: Fleet,
  { store, source, decisions }: StoreSurvey,
  agentStores: AgentStore[],
): void {
  const root = source.claim?.keeper;
  if (!root?.isRoot) return;
  for (const one of agentStores.filter(({ agent }) => fleet.selected.includes(agent))) {
    const { agent } = one;
    const doubted = decisions.flatMap(({ owners, writtenAt, memory }) => {
      const time = owners.includes(agent) && writtenAt?.get(agent);
      if (!time || !mayHaveBeenReplaced(fleet, one, time)) return [];
      return labelled(memory);
    });
    if (doubted.length > 0)
      throw question(
        store.dir,
        `a session in ${placeOf(fleet, agent)} saved ${listOf(doubted, 3)} here before ${agent.name}'s settings were put back, so it may have been another agent's`,
        `If it was ${agent.name}, add --assign '<glob>=${agent.name}'. If not, add --assign '<glob>=${root.name}'.`,
      );
  }
}
