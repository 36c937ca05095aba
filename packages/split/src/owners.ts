import type { Agent, Fleet, Sessions } from '@memfleet/model';
import { noteOf } from './notes.ts';
import type { Memory, Store } from './store.ts';

export interface Decision {
  memory: Memory;
  /** Empty where nobody is known to own it. */
  owners: Agent[];
  evidence: 'origin' | 'none';
  /** The evidence in words. */
  because: string;
}

export function decideOwners(fleet: Fleet, store: Store, sessions: Sessions): Decision[] {
  return store.memories.map((memory): Decision => {
    const sessionId = noteOf(fleet.files, store, memory)?.originSessionId;
    if (!sessionId) return { memory, owners: [], evidence: 'none', because: 'it names no session' };
    const session = sessions.find(sessionId);
    const named = `its originSessionId ${sessionId.slice(0, 8)}`;
    if (!session)
      return { memory, owners: [], evidence: 'none', because: `${named} is no known session of this fleet` };
    const record = session.via === 'history' ? 'history.jsonl' : 'the transcripts';
    return { memory, owners: [session.agent], evidence: 'origin', because: `${named} is in ${record}` };
  });
}
