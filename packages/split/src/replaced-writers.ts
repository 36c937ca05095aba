import { excerpt, listOf } from '@memfleet/base/files';
import {
  bornAt,
  type Fleet,
  hasMark,
  mainRootOf,
  ownSettingsFile,
  placeOf,
  sightingsOf,
} from '@memfleet/model';
import type { AgentStore } from './agent-stores.ts';
import type { StoreSurvey } from './owners/survey.ts';
import { question } from './questions.ts';

/**
 * Whether another agent may have had this agent's directory at that time: the directory had been made anew since the
 * last split, and git has brought the agent's settings back only afterwards.
 */
function mayHaveBeenReplaced(fleet: Fleet, { agent, dir, isNew }: AgentStore, time: number): boolean {
  const seen = sightingsOf(fleet, dir).at(-1);
  const isInUseHere = !isNew && seen?.mark && !seen.isReleased && seen.project.checkout === mainRootOf(fleet);
  if (!isInUseHere || hasMark(fleet, agent, seen)) return false;
  const settingsBorn = fleet.files.stat(ownSettingsFile(fleet, agent).path)?.birthtimeMs ?? 0;
  return bornAt(fleet, agent) < time && time < settingsBorn;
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
      return memory.file ?? `"${excerpt(memory.entries[0]?.passage.text ?? '', 50)}"`;
    });
    if (doubted.length > 0)
      throw question(
        store.dir,
        `${placeOf(fleet, agent)} has been replaced since the last split, so another agent than ${agent.name} may have saved ${listOf(doubted, 3)} from there`,
        `If it was ${agent.name}, add --assign '<glob>=${agent.name}'. If not, add --assign '<glob>=${root.name}'.`,
      );
  }
}
