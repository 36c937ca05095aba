import { join } from 'node:path';
import { plural } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import {
  copyMemories,
  isStanding,
  type Memory,
  readRecord,
  receiptsFor,
  UNSORTED_FOLDER,
  updateRecord,
} from '@memfleet/model/store';
import type { AgentStore } from './agent-stores.ts';
import { type SplitOptions, sharesUnowned } from './options.ts';
import type { OwnerDecision } from './owners/decide.ts';
import type { StoreSurvey } from './owners/survey.ts';
import { sharedStoreOf } from './shared-store.ts';

/**
 * Marks the memories that go to the shared store. Unless the user assigned it to all, a memory qualifies only if
 * several agents could already see it.
 */
export function withShared(
  fleet: Fleet,
  survey: StoreSurvey,
  agentStores: AgentStore[],
  options: SplitOptions,
): StoreSurvey {
  const { store, source, decisions } = survey;
  if (!options.shared && !sharesUnowned(fleet, options) && !source.isShared) return survey;
  const isCommon = source.isAdopted || (!source.claim?.owner && (source.claim?.users.length ?? 0) > 1);
  const dirs = [
    ...agentStores.map(({ dir }) => dir),
    join(sharedStoreOf(fleet, 'shared').dir, '..', `_${UNSORTED_FOLDER}`),
  ];
  const copied = new Set(
    dirs.flatMap((dir, at) => {
      const receipts = readRecord(fleet.files, dir)?.sources.get(store.dir);
      return [...((at < agentStores.length ? receipts?.unsorted : receipts?.given)?.keys() ?? [])];
    }),
  );
  const isShared = ({ memory, owners, evidence, isOthers, isSettled }: OwnerDecision) => {
    if (isOthers || isSettled) return false;
    if (source.isShared) return true;
    if (evidence === 'assigned')
      return Boolean(options.shared) && owners.length > 1 && owners.length === fleet.agents.length;
    if (!isCommon && !copied.has(memory.id)) return false;
    return owners.length === 0 || Boolean(options.shared && isStanding(store, memory));
  };
  return {
    ...survey,
    decisions: decisions.map((decision) =>
      isShared(decision)
        ? {
            ...decision,
            owners: fleet.agents,
            evidence: 'assigned',
            because: 'it goes to the shared store',
            isShared: true,
          }
        : decision,
    ),
  };
}

/** Copies the marked memories to the shared store, and returns them. */
export function sendToShared(
  draft: Draft,
  fleet: Fleet,
  { store, source, decisions }: StoreSurvey,
): Memory[] {
  const marked = decisions.filter(({ isShared }) => isShared).map(({ memory }) => memory);
  if (marked.length === 0) return [];
  const { dir } = sharedStoreOf(fleet, 'shared');
  // A source that is only copied from still has these memories on the next run, so receipts say which were sent before.
  const had = source.isKept ? readRecord(draft.files, dir)?.sources.get(store.dir)?.given : undefined;
  const memories = marked.filter(({ id }) => !had?.has(id));
  const { receipts } = copyMemories(draft, store, memories, dir);
  if (memories.length === 0) return marked;
  if (source.isKept)
    updateRecord(draft, dir, (record) => {
      for (const [id, receipt] of receipts) receiptsFor(record, store.dir).given.set(id, receipt);
    });
  draft.say(
    `${source.isKept ? 'Copy' : 'Move'} ${plural(memories.length, 'memory', 'memories')} to the shared store, which every agent gets.`,
    { gives: [dir] },
  );
  return marked;
}
