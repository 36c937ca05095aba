import { unique, uniqueBy } from '@memfleet/base/files';
import type { Agent } from '@memfleet/model';
import type { Memory, Store } from '@memfleet/model/store';
import { noteOf } from '@memfleet/model/store';
import type { FileWrite, Sessions } from '@memfleet/model/transcripts';
import type { Suggestion } from '../suggest/index.ts';
import type { Authorship } from './authorship.ts';

export const EVIDENCE = ['assigned', 'transcript', 'origin', 'suggestion', 'default', 'none'] as const;
export type Evidence = (typeof EVIDENCE)[number];

export interface OwnerVerdict {
  /** Empty where nobody is known to own it. */
  owners: Agent[];
  evidence: Evidence;
  /** The evidence in words. */
  because: string;
  /** The records show edits, and not who wrote it first. */
  isOnlyEdited?: boolean;
  /** Any agent on the common store may have written it first. So it is handed out as an unowned memory too. */
  hasUnknownWriter?: boolean;
  /** The latest time at which each owner wrote it, if known. It tells which agent had the directory then. */
  writtenAt?: Map<Agent, number>;
  /** An earlier split decided it, and gave it to some of its owners. */
  isSettled?: boolean;
  /** It is a copy of a shared memory, so it is also owed to agents that are on another branch just now. */
  isSharedCopy?: boolean;
  /** It belongs to another project that uses the same store, or to an agent that has gone. Nobody gets a copy. */
  isOthers?: boolean;
  /** It was written from these agents' directories, but apparently by earlier agents there. */
  suspects?: Agent[];
}

export interface OwnerDecision extends OwnerVerdict {
  memory: Memory;
  suggestion?: Suggestion;
  /** The writes to it from directories of this repo where no agent starts now. Undefined if there are none. */
  strangers?: FileWrite<string>[];
  /** It stays with its store's owner, but its writer may be an agent of another checkout. So that is not recorded. */
  isOpen?: boolean;
  /** If a sync brought it: when, and the names of the agents that read the store then. */
  arrival?: { at: number; readers: string[] };
  /** It goes to the shared store, and no owner gets a copy. */
  isShared?: boolean;
}

/** What transcripts and syncs show of where a memory came from. A time that is not known is zero. */
export interface Past {
  /** When the memory was last created. A name can be used again after a deletion. */
  createdAt: number;
  arrivedAt: number;
  formerLines: string[];
}

export interface Records {
  /** The owners that the user has chosen. */
  assigned(memory: Memory): OwnerVerdict | undefined;
  /** Adjusts a verdict from the sessions by what earlier splits recorded. */
  weigh(memory: Memory, found: OwnerVerdict, past: Past): OwnerVerdict;
  authorship: Authorship;
  sessions: Sessions<Agent>;
  /** When a sync last brought the memory from another machine, or zero. */
  arrivedAt(memory: Memory): number;
  /** Whether an owner was ever recorded for an entry that is this line alone. */
  isInLedger(line: string): boolean;
}

const shortId = (sessionId: string) => sessionId.slice(0, 8);

/** Decides by what is on record, strongest first. */
export function decideOwners(
  store: Store,
  { assigned, weigh, authorship, sessions, arrivedAt, isInLedger }: Records,
): OwnerDecision[] {
  // A session from before a rename is certainly this agent's, so it gets a time that passes any check of when the agent
  // arrived.
  const timeIn = (sessionId: string, time: number) =>
    sessions.find(sessionId)?.isBeforeRename ? Number.MAX_VALUE : time;
  const fromWrites = (writes: FileWrite<Agent>[], what: string): OwnerVerdict | undefined => {
    const each = uniqueBy(writes, ({ agent }) => agent);
    const calls = each.map(
      ({ tool, agent, sessionId }) => `${tool} by ${agent.name} in session ${shortId(sessionId)}`,
    );
    return each.length > 0
      ? {
          owners: each.map(({ agent }) => agent),
          evidence: 'transcript',
          writtenAt: new Map(
            writes.map(({ agent, time, sessionId }) => [agent, timeIn(sessionId, Date.parse(time))]),
          ),
          because: `transcript: ${calls.join(', ')}${what}`,
        }
      : undefined;
  };

  const fromRecords = (memory: Memory): OwnerVerdict => {
    const sessionId = noteOf(store, memory)?.originSessionId;
    const session = sessionId && !arrivedAt(memory) ? sessions.find(sessionId) : undefined;
    // Ignore calls from before a sync brought the memory, and edits from before the session that created it. Those were
    // for another memory of the same name.
    const madeAt = (session && sessions.startOf(sessionId ?? '')) || 0;
    const isOwn = (write: FileWrite<Agent>) =>
      !(
        Date.parse(write.time) <
        (arrivedAt(memory) || (write.tool === 'Edit' && write.sessionId !== sessionId ? madeAt : 0))
      );
    const named = `originSessionId ${shortId(sessionId ?? '')}`;
    const origin: OwnerVerdict | undefined = session && {
      owners: [session.agent],
      evidence: 'origin',
      writtenAt: new Map(session.endedAt ? [[session.agent, timeIn(sessionId ?? '', session.endedAt)]] : []),
      because: `${named}, in ${session.via === 'history' ? 'history.jsonl' : 'the transcripts'}`,
    };

    const writes = authorship.ofFile(memory).filter(isOwn);
    const written = fromWrites(writes, '');
    // Edits alone do not say who wrote the file first, and that agent owns it too.
    const isOnlyEdited = writes.every(({ tool, created }) => tool === 'Edit' || created === false);
    if (
      written &&
      session &&
      writes.every(({ tool }) => tool === 'Edit') &&
      !written.owners.includes(session.agent)
    ) {
      return {
        ...written,
        owners: unique([session.agent, ...written.owners]),
        because: `${written.because}; ${origin?.because}`,
        writtenAt: new Map([...(origin?.writtenAt ?? []), ...(written.writtenAt ?? [])]),
      };
    }
    const ofEntry = () => {
      const last = authorship.ofEntries(memory).filter(isOwn);
      const verdictOn = (all: typeof last) => fromWrites(all, memory.file ? ', of its index line' : '');
      // A wording that the ledger knows may have been handed on since it was written.
      if (last.length === 0 || authorship.formerLinesOf(memory).some(isInLedger)) return verdictOn(last);
      const { writes: earlier, isFirstUnknown } = authorship.beforeCorrections(memory);
      const verdict = verdictOn([...earlier.filter(isOwn), ...last]);
      return verdict && { ...verdict, isOnlyEdited: isFirstUnknown };
    };
    const unknown = sessionId ? `${named} is no known session of this fleet` : 'no session is on record';
    return (
      (written && { ...written, isOnlyEdited: isOnlyEdited && !session }) ??
      origin ??
      ofEntry() ?? {
        owners: [],
        evidence: 'none',
        because: unknown,
      }
    );
  };

  const createdAt = (memory: Memory) => {
    const [first] = memory.file
      ? authorship.ofFile(memory).filter(({ created }) => created)
      : authorship.ofEntries(memory);
    const origin = noteOf(store, memory)?.originSessionId;
    return Date.parse(first?.time ?? '') || (origin && sessions.startOf(origin)) || 0;
  };

  return store.memories.map((memory) => ({
    memory,
    ...(assigned(memory) ??
      weigh(memory, fromRecords(memory), {
        createdAt: createdAt(memory),
        arrivedAt: arrivedAt(memory),
        formerLines: authorship.formerLinesOf(memory),
      })),
  }));
}
