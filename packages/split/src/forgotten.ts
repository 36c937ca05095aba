import { excerpt, listOf, memoize, plural } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { contextOf, type Fleet, readIndex } from '@memfleet/model';
import { isStanding, type Memory } from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import type { StoreSurvey } from './owners/survey.ts';

/** The memories that load for one agent today, and will not after the split. */
export interface Forgotten {
  agent: string;
  /** How many load today. */
  loaded: number;
  count: number;
  /** How many of those are about the user, are their feedback or state a hard rule. */
  standing: number;
  /**
   * The first few, with standing memories first. An unowned memory can still be looked up under `unsorted/`, unless
   * `--unassigned keep` was given.
   */
  memories: { id: string; title: string; isStanding: boolean; owners: string[] }[];
}

const MOST_LISTED = 50;

export function forgottenIn(
  fleet: Fleet,
  { store, decisions }: StoreSurvey,
  agentStores: AgentStore[],
  leaving: Set<Memory>,
): Forgotten[] {
  const users = agentStores.filter(
    ({ agent, claim }) => claim.dir === store.dir && !contextOf(fleet, agent).memory.offBecause,
  );
  if (users.length === 0) return [];
  const lines = new Set(
    readIndex(fleet, store.dir)
      ?.loaded.split('\n')
      .map((line) => line.trim()),
  );
  const standing = memoize((memory: Memory) => isStanding(store, memory));
  const loaded = decisions
    .filter(({ memory }) =>
      memory.entries.some(({ text }) => lines.has(text.split('\n', 1)[0]?.trim() ?? '')),
    )
    .toSorted((a, b) => Number(standing(b.memory)) - Number(standing(a.memory)));

  return users.flatMap(({ agent, isNew }) => {
    const lost = loaded.filter(
      ({ memory, owners, isShared }) => !isShared && (isNew ? !owners.includes(agent) : leaving.has(memory)),
    );
    const memories = lost.slice(0, MOST_LISTED).map(({ memory, owners }) => ({
      id: memory.id,
      title: excerpt(memory.entries[0]?.passage.text ?? memory.id, 200),
      isStanding: standing(memory),
      owners: owners.map(({ name }) => name),
    }));
    const counts = {
      loaded: loaded.length,
      count: lost.length,
      standing: lost.filter(({ memory }) => standing(memory)).length,
    };
    return lost.length > 0 ? [{ agent: agent.name, ...counts, memories }] : [];
  });
}

export function warnOfForgotten(draft: Draft, forgotten: Forgotten[]): void {
  const losing = forgotten.filter(({ standing }) => standing > 0);
  const first = losing[0]?.memories[0];
  if (!first) return;
  const most = Math.max(...losing.map(({ standing }) => standing));
  const amount = `${losing.some(({ standing }) => standing < most) ? 'up to ' : ''}${plural(most, 'standing memory', 'standing memories')}`;
  const glob = /^[\p{L}\p{N}_./#-]+$/u.test(first.id) ? first.id : '<its file>';
  draft.warn(
    `${listOf(losing.map(({ agent }) => agent))} will stop loading ${amount}, such as "${excerpt(first.title, 80)}". To keep them for every agent, add --shared. For a copy of that one, add --assign '${glob}=all'.`,
  );
}
