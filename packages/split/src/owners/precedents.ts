import { unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { type Memory, noteOf, type Store } from '@memfleet/model/store';
import { sessionsStartedIn } from '@memfleet/model/transcripts';
import type { StoreLayout } from '../agent-stores.ts';
import type { SourceStore } from '../sources.ts';
import type { OwnerVerdict, Past } from './decide.ts';
import { recordedOwnersIn } from './recorded.ts';
import { writersIn } from './writers.ts';

/** A recorded owner keeps a memory. Evidence from sessions counts only for a memory with no recorded owner. */
export function precedentsIn(fleet: Fleet, store: Store, source: SourceStore, layout: StoreLayout) {
  const { claim, wasShared } = source;
  const recordedFor = recordedOwnersIn(fleet, store, source, layout);
  const writersOf = writersIn(fleet, store, claim, layout.agentStores);
  const formerOwner = layout.agentStores.find(
    ({ agent, formerStores }) => !agent.isRoot && formerStores.includes(store.dir),
  )?.agent;
  // In a store that was shared, the first writer got its own text back with the undo.
  const isCommon = !wasShared && !claim?.otherProject;
  const isOthers = othersMemories(fleet, store, claim);

  return (memory: Memory, found: OwnerVerdict, past: Past): OwnerVerdict => {
    const recorded = recordedFor(memory, past);
    // If a single agent here names another project's store, every write from this fleet was that agent's, whatever its
    // directory was called then.
    const hasOneUserHere = claim?.otherProject?.through === 'setting' && claim.users.length === 1;
    const wasWrittenHere =
      hasOneUserHere && found.owners.length > 0 && (!recorded || (recorded.isOthers && !found.isOnlyEdited));
    if (wasWrittenHere) return { ...found, owners: claim.users };
    if (recorded) return recorded;
    if (formerOwner)
      return {
        owners: [formerOwner],
        evidence: 'default',
        because: `this store was made for ${formerOwner.name}`,
      };
    const writers = writersOf(memory, found);
    if (claim?.owner) {
      const isNewcomers = writers.length > 0 && !writers.includes(claim.owner) && !found.isOnlyEdited;
      if (isNewcomers) return { ...found, owners: writers };
      const because = `it is in ${claim.owner.name}'s own store`;
      return writers.length > 0
        ? { ...found, owners: unique([claim.owner, ...writers]) }
        : { owners: [claim.owner], evidence: 'default', because };
    }
    if (writers.length > 0)
      return { ...found, owners: writers, hasUnknownWriter: found.isOnlyEdited && isCommon };
    if (isOthers(memory))
      return { owners: [], evidence: 'none', because: 'it belongs to another project', isOthers: true };
    return found.owners.length > 0
      ? {
          owners: [],
          evidence: 'none',
          because: 'an earlier agent in that directory wrote it',
          suspects: found.owners,
          writtenAt: found.writtenAt,
        }
      : found;
  };
}

/** In a store that another project uses too, returns a test for that project's memories. */
function othersMemories(
  fleet: Fleet,
  store: Store,
  claim: SourceStore['claim'],
): (memory: Memory) => boolean {
  const [other, user] = [claim?.otherProject, claim?.users[0]];
  if (!other || !user) return () => false;
  // A store that settings name was made for one agent, so whatever this fleet did not write there is the other
  // project's.
  if (other.through === 'setting') return () => true;
  const sessions = sessionsStartedIn(fleet, { configDir: user.configDir, dir: other.root ?? '' });
  return (memory) => sessions.has(noteOf(store, memory)?.originSessionId ?? '');
}
