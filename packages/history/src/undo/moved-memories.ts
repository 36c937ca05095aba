import { decode, type FileView, groupBy } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  copyMemories,
  linesOnlyIn,
  MEMORY_MOVED,
  type Memory,
  noteFrom,
  pathInStore,
  type Receipt,
  readStore,
  removeMoved,
  type Store,
  unfold,
  versionOf,
  wouldEnterRepo,
} from '@memfleet/model/store';
import { writesBy } from '@memfleet/model/transcripts';
import { rewordings } from '../merge/rewordings.ts';
import type { Draft, Journal } from '../plan/index.ts';
import type { NewerMemories } from './newness.ts';

/** The entries with no file that have been reworded: each old id with its new one. */
export function rewordedLines(fleet: Fleet, then: Store, now: Store): Map<string, string> {
  const [gone, fresh] = [linesOnlyIn(then.memories, now.memories), linesOnlyIn(now.memories, then.memories)];
  if (gone.length === 0 || fresh.length === 0) return new Map();
  const { added, replacing } = editsTo(fleet, now.dir);
  const isIn = (texts: string[], { wording }: { wording: string }) =>
    texts.some((text) => text.includes(wording.trim()));
  // Alike words are only a guess, and must not hand a new memory to another agent. So a known correction comes first.
  const candidates = fresh.filter((line) => !isIn(added, line));
  const known = rewordings(
    gone,
    candidates.filter((line) => isIn(replacing, line)),
  );
  const guessed = rewordings(
    gone.filter((line) => !known.has(line)),
    candidates.filter((line) => !isIn(replacing, line)),
  );
  return new Map([...known, ...guessed].map(([old, next]) => [old.id, next.id]));
}

/** What the edits in the transcripts have written to a store's index: where they took nothing out, and where they did. */
function editsTo(fleet: Fleet, dir: string): Record<'added' | 'replacing', string[]> {
  const edits = writesBy(fleet, dir, INDEX_NAME).flatMap(({ before, after }) =>
    before === undefined ? [] : { before, after },
  );
  return {
    added: edits.flatMap(({ before, after }) => (after.includes(before) ? after.replace(before, '') : [])),
    replacing: edits.flatMap(({ before, after }) => (after.includes(before) ? [] : after)),
  };
}

/**
 * A plain undo leaves a moved memory in its new store if it was edited there. For `--merge-back`, this returns it too.
 */
export function returnCorrected(
  draft: Draft,
  fleet: Fleet,
  applied: FileView,
  { operations = [], changes }: Journal,
): NewerMemories[] {
  const { files } = fleet;
  // Only files that the apply created count: the recipient may have had an identical file before.
  const made = new Map(
    changes.flatMap(({ path, before, after }) => (after && !before ? [[path, after.bytes]] : [])),
  );
  const originOf = (bytes: Uint8Array | undefined) => bytes && noteFrom(decode(bytes)).originSessionId;
  // Another memory may have taken the name since.
  const isStillIt = (path: string) =>
    made.has(path) && originOf(made.get(path)) === originOf(draft.files.read(path));
  const moves = operations.flatMap(({ kind, path, details }) =>
    kind === MEMORY_MOVED && details ? [{ path, details }] : [],
  );
  return [...groupBy(moves, ({ path, details }) => `${path}\0${details.to}`).values()].flatMap((own) => {
    const { path: to, details } = own[0] as (typeof moves)[number];
    const { to: from = '', name: agent = '' } = details;
    const receipts = new Map(own.map(({ details: { as = '', sent, kept } }) => [as, { sent, kept }]));
    const reworded = rewordedLines(fleet, readStore(applied, from), readStore(files, from));
    for (const [id, successor] of reworded) {
      const receipt = receipts.get(id);
      if (receipt && receipts.delete(id)) receipts.set(successor, receipt);
    }
    const successors = new Set(reworded.values());
    const isCorrected = ({ id, file }: Memory) =>
      receipts.has(id) && (file ? isStillIt(pathInStore(from, id)) : successors.has(id));
    if (wouldEnterRepo(fleet, from, to) || !readStore(draft.files, from).memories.some(isCorrected))
      return [];

    unfold(draft, from, ({ memory }) => isCorrected(memory));
    const store = readStore(draft.files, from);
    const memories = store.memories.filter(isCorrected);
    const ids = memories.map(({ id }) => id);
    // Matched by version and not by name, since the undo may have restored the older text under another name.
    const sent = new Set(ids.map((id) => receipts.get(id)?.sent));
    unfold(draft, to, (located) => sent.has(versionOf(located.store, located.memory)));
    const source = readStore(draft.files, to);
    const restored = new Map<string | undefined, string>(
      source.memories.map((memory) => [versionOf(source, memory), memory.id]),
    );
    const earlier = new Map(
      [...receipts].flatMap(([id, { sent: kept, kept: version }]): [string, Receipt][] =>
        restored.has(kept) ? [[id, { as: restored.get(kept), sent: version, kept }]] : [],
      ),
    );
    copyMemories(draft, store, memories, to, { earlier });
    removeMoved(draft, store, memories);
    return [{ agent, from, to, ids, wereHandedOver: true }];
  });
}
