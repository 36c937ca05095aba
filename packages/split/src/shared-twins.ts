import type { Fleet } from '@memfleet/model';
import { type Memory, noteOf, readStore, type Store, versionOf } from '@memfleet/model/store';
import type { StoreSurvey } from './owners/survey.ts';
import { sharedStoreOf } from './shared-store.ts';

const keyOf = (store: Store, memory: Memory) => {
  const origin = noteOf(store, memory)?.originSessionId;
  return origin && `${origin}\0${memory.id}`;
};

/**
 * A common store may have another wording of a memory that has been shared, as after an undo or in a copy of the repo.
 * It may be the correction, so all who read it keep it.
 */
export function withSharedTwins(fleet: Fleet, survey: StoreSurvey): StoreSurvey {
  const { store, source, decisions } = survey;
  if (!source.claim || source.claim.owner || source.claim.otherProject || source.claim.users.length < 2)
    return survey;
  const shared = readStore(fleet.files, sharedStoreOf(fleet, 'shared').dir);
  const versions = new Map(shared.memories.map((one) => [keyOf(shared, one), versionOf(shared, one)]));
  const hasTwin = (memory: Memory) => {
    const key = keyOf(store, memory);
    return key && versions.has(key) && versions.get(key) !== versionOf(store, memory);
  };
  return {
    ...survey,
    decisions: decisions.map((one) =>
      one.owners.length > 0 && one.evidence !== 'assigned' && hasTwin(one.memory)
        ? { ...one, hasUnknownWriter: true }
        : one,
    ),
  };
}
