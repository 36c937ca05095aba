import { Draft } from '@memfleet/history/plan';
import { type Agent, type Fleet, withFiles } from '@memfleet/model';
import { copyMemories, readRecord, readStore, type Store } from '@memfleet/model/store';
import type { Sessions } from '@memfleet/model/transcripts';
import type { AgentStore } from '../agent-stores.ts';
import { type Calibration, suggestOwners } from '../suggest/index.ts';
import type { OwnerDecision } from './decide.ts';

export interface Suggested {
  decisions: OwnerDecision[];
  calibration: Calibration;
}

/** Adds a suggestion to each decision that has no owner, and follows the confident ones if `accept` is set. */
export function withSuggestions(
  fleet: Fleet,
  store: Store,
  decisions: OwnerDecision[],
  {
    agentStores,
    sessions,
    accept,
  }: { agentStores: AgentStore[]; sessions: Sessions<Agent>; accept: boolean },
): Suggested {
  const whole = reassembled(fleet, store, decisions, agentStores);
  const { suggestions, calibration } = suggestOwners(whole.fleet, whole.store, whole.decisions, sessions);
  const byId = new Map([...suggestions].map(([{ id }, suggestion]) => [id, suggestion]));
  const suggested = decisions.map((decision): OwnerDecision => {
    const suggestion =
      decision.owners.length === 0 && !decision.isOthers ? byId.get(decision.memory.id) : undefined;
    const best = suggestion?.ranking[0];
    if (!accept || !best || !suggestion.isConfident) return { ...decision, suggestion };
    const because = `suggested, ${Math.round(best.confidence * 100)}% sure: ${suggestion.reason}`;
    return { ...decision, suggestion, owners: [best.owner], evidence: 'suggestion', because };
  });
  return { decisions: suggested, calibration };
}

/**
 * Rebuilds the store in a draft as it was before an earlier split. The memories that left have known owners, and so are
 * the training data.
 */
function reassembled(fleet: Fleet, store: Store, decisions: OwnerDecision[], agentStores: AgentStore[]) {
  const draft = new Draft(fleet.files, fleet.root);
  const owners = new Map<string, Agent[]>(decisions.map((decision) => [decision.memory.id, decision.owners]));
  const stillHere = new Set(owners.keys());
  for (const { agent, dir } of agentStores) {
    const gone = new Set(
      [...(readRecord(fleet.files, dir)?.sources.get(store.dir)?.given.keys() ?? [])].filter(
        (id) => !stillHere.has(id),
      ),
    );
    if (gone.size === 0) continue;
    const own = readStore(fleet.files, dir);
    const memories = own.memories.filter(({ id }) => gone.has(id));
    copyMemories(
      draft,
      own,
      memories.filter(({ id }) => !owners.has(id)),
      store.dir,
    );
    for (const { id } of memories) owners.set(id, [...(owners.get(id) ?? []), agent]);
  }
  if (owners.size === stillHere.size) return { fleet, store, decisions };
  const whole = readStore(draft.files, store.dir);
  return {
    fleet: withFiles(fleet, draft.files),
    store: whole,
    decisions: whole.memories.map((memory) => ({ memory, owners: owners.get(memory.id) ?? [] })),
  };
}
