import { join } from 'node:path';
import { decode, type FileView, isFile, readText, uniqueBy } from '@memfleet/base/files';
import {
  type Agent,
  type Fleet,
  otherProjectOn,
  ROOT_PLACE,
  showPath,
  storeOf,
  wasMadeFor,
  withFiles,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  AGENT_MOVED,
  addToLedger,
  emptyRecord,
  Intake,
  isUnsortedCopy,
  type Memory,
  noReceipts,
  PATH_RENAMED,
  pathInStore,
  RECORD_NAME,
  type Receipt,
  readLedger,
  readRecord,
  readStore,
  removeMemories,
  removeMoved,
  SHARED_COPY,
  STORE_GIVEN,
  type Store,
  UNSORTED_FOLDER,
  UNSORTED_INDEX,
  updateRecord,
  wouldEnterRepo,
} from '@memfleet/model/store';
import { effectOf } from '../gate/effect.ts';
import { counterpartsIn } from '../gate/readers.ts';
import { Draft, type Journal, Overlay } from '../plan/index.ts';
import { withMovedRepoStores } from './carry-over.ts';
import { returnCorrected } from './moved-memories.ts';
import { bytesBefore, changedSinceApply, type NewerMemories } from './newness.ts';
import type { UndoPlan } from './reverse.ts';
import { returnShared } from './shared-memories.ts';

export interface MergeBack {
  newer: NewerMemories[];
  /** Why some memories cannot come along. */
  obstacles: string[];
  /** The undo, with those memories moved to where their agents will look. */
  plan: UndoPlan;
}

export function planMergeBack(fleet: Fleet, undo: UndoPlan): MergeBack {
  const applied = withFiles(fleet, new Overlay(fleet.files, undo.journal.changes));
  const undone = withFiles(fleet, new Overlay(fleet.files, undo.changes));
  const draft = new Draft(fleet.files, fleet.root);
  draft.include({ ...undo, summary: [] });

  const isOthers = (agent: Agent, dir: string) =>
    (readRecord(fleet.files, dir)?.owner?.place ?? ROOT_PLACE) !== ROOT_PLACE &&
    !wasMadeFor(fleet, agent, dir);
  const stillUsed = new Set(fleet.agents.map((agent) => storeOf(undone, agent)));
  // Undoing a rename also removes the agent's present settings, but it gets the same settings back under its old name.
  const isRename = undo.journal.operations?.some(({ kind }) => kind === AGENT_MOVED || kind === PATH_RENAMED);
  const obstacles: string[] = [];
  const hasNewer = (dir: string) => undone.files.stat(join(dir, INDEX_NAME))?.size;
  const intakes = new Map<string, Intake>();
  const { after } = effectOf(fleet, undo);
  const counterpartOf = counterpartsIn(after, fleet);
  const newer = (isRename ? [] : fleet.agents.filter(counterpartOf)).flatMap((agent): NewerMemories[] => {
    const move = { agent: agent.name, from: storeOf(applied, agent), to: storeOf(undone, agent) };
    const { from, to } = move;
    // The settings on record may be those of an earlier agent in this directory.
    const wasItsOwn = from === storeOf(fleet, agent) || !isOthers(agent, from);
    if (!wasItsOwn || wouldEnterRepo(fleet, from, to)) return [];
    if (stillUsed.has(from)) {
      if (from !== to && wasMadeFor(fleet, agent, from) && hasNewer(from))
        obstacles.push(
          `a copy of ${agent.name} uses ${showPath(fleet, from)} too, so what is saved there may be either's`,
        );
      return [];
    }
    if (isOthers(agent, to) || otherProjectOn(undone, to, agent)?.through === 'setting') {
      if (hasNewer(from))
        obstacles.push(
          `${agent.name} returns to another agent's store, which must not get what it has saved in ${showPath(fleet, from)}`,
        );
      return [];
    }
    const intake = intakes.get(to) ?? new Intake(draft, to);
    intakes.set(to, intake);
    const ids = moveNewer(draft, { now: fleet.files, undone }, undo.journal, move, intake);
    return ids.length > 0 ? [{ ...move, ids }] : [];
  });
  for (const intake of intakes.values()) intake.close();
  const corrected = returnCorrected(draft, fleet, applied.files, undo.journal);
  newer.push(...corrected);
  newer.push(...returnShared(draft, fleet, { applied, undone }, undo.journal));
  const { changes, bookkeeping = [], notes, operations } = draft.finish();
  const plan = { ...undo, changes: [...changes, ...bookkeeping], notes, operations };
  // If the repo has moved, the undo has copied the older text to its new default store. The correction must follow.
  const carried = corrected.length > 0 ? withMovedRepoStores(plan, fleet.root, fleet.environment) : plan;
  return { newer, obstacles, plan: { ...carried, notes: uniqueBy(carried.notes, ({ message }) => message) } };
}

function moveNewer(
  draft: Draft,
  { now, undone: { files: undone, environment } }: { now: FileView; undone: Fleet },
  journal: Journal,
  { from, to }: { from: string; to: string },
  intake: Intake,
): string[] {
  // The store may have no record, since an eject removes it.
  const wasGiven = journal.operations?.some(
    ({ kind, details }) => kind === STORE_GIVEN && details?.store === from,
  );
  const record = readRecord(undone, from) ?? (wasGiven ? emptyRecord() : undefined);
  if (!record) return [];
  const isNewer = newerIn(undone, journal, from);
  const { given: had, unsorted: copies } = record.sources.get(to) ?? noReceipts();
  const folders = [
    {
      dir: join(from, UNSORTED_FOLDER),
      earlier: reversed([...copies]),
    },
    { dir: from, earlier: reversed([...had]) },
  ];
  const [unsorted, own] = folders.map(({ dir, earlier }) => {
    const store = readStore(undone, dir);
    const newer = store.memories.filter((memory) => !isUnsortedCopy(memory.id) && isNewer(store, memory));
    // The undo takes out the lines that the split put here. A line added beside those must not pass for their correction.
    const today = readStore(now, dir);
    const counts = new Map(newer.map(({ id, entries }) => [id, entries.length]));
    const grown = today.memories.filter(
      ({ id, entries }) => entries.length > (counts.get(id) || entries.length),
    );
    const others = newer.filter(({ id }) => !grown.some((memory) => memory.id === id));
    const copied = [intake.copy(store, others, { earlier }), intake.copy(today, grown, { earlier })];
    removeMoved(draft, store, newer);
    return copied.flatMap(({ receipts }) => [...receipts]);
  }) as [[string, Receipt][], [string, Receipt][]];
  const ids = [...own, ...unsorted].map(([id]) => id);
  if (ids.length === 0) return [];

  // No transcript shows these memories being written in the store that they go to, so a later split needs this record
  // to find their owner.
  const hasOtherOwners = new Set([...had].flatMap(([id, { as = id, isMoved }]) => (isMoved ? [] : as)));
  const { ownerships: all, withdrawn } = readLedger(now, environment.stateDir);
  const recorded = all.get(from) ?? [];
  // The undo of a hand-over leaves a corrected file behind. Its first session shows its owner.
  const isHandedBack = (id: string) =>
    withdrawn.get(from)?.some((one) => one.id === id && one.origin) && !recorded.some((one) => one.id === id);
  const sharedCopies = new Set(recorded.flatMap(({ id, evidence }) => (evidence === SHARED_COPY ? id : [])));
  // A file that is there already may be another agent's, which has only gained a line.
  const isThere = (id: string, { as = id }: Receipt) =>
    !had.has(as) && isFile(now, pathInStore(to, as)) && !sharedCopies.has(id);
  const given = own
    .filter(([id, receipt]) => !hasOtherOwners.has(id) && !isHandedBack(id) && !isThere(id, receipt))
    .map(
      ([id, { as = id, sent, kept = sent }]) =>
        [as, { sent: kept, isMoved: true, isReturned: true }] as const,
    );
  const ownerships = given.map(([id, { sent }]) => ({
    store: to,
    id,
    version: sent,
    owners: [from],
    evidence: 'transcript',
  }));
  addToLedger(draft, environment.stateDir, { ownerships });
  const returnedBefore = [...had].filter(([, { isReturned }]) => isReturned);
  updateRecord(draft, from, (updated) => {
    updated.sources = new Map([[to, { given: new Map([...returnedBefore, ...given]), unsorted: new Map() }]]);
  });
  clearAway(draft, from);
  return ids;
}

/**
 * Tells which memories are newer than the apply. In a store that memfleet created, all that remain are. A directory
 * that the user prepared may have had files before.
 */
function newerIn(
  undone: FileView,
  journal: Journal,
  from: string,
): (store: Store, memory: Memory) => boolean {
  const before = (path: string) => bytesBefore(journal, path);
  const record = journal.changes.find(({ path }) => path === join(from, RECORD_NAME));
  if (!record || record.before) return () => true;
  const isNew = changedSinceApply(undone, journal);
  const index = join(from, INDEX_NAME);
  const oldIndex = isNew(index) ? decode(before(index) ?? new Uint8Array()) : (readText(undone, index) ?? '');
  return ({ dir }, { file, entries }) =>
    file ? isNew(pathInStore(dir, file)) : entries.some(({ text }) => !oldIndex.includes(text));
}

/** The receipts with source and target swapped. */
export const reversed = (receipts: [string, Receipt][]) =>
  new Map(
    receipts.map(([id, { as = id, sent, kept = sent }]): [string, Receipt] => [
      as,
      { as: id, sent: kept, kept: sent },
    ]),
  );

/** Removes the index line for an `unsorted` folder that is gone, and the index if that was its last line. */
function clearAway(draft: Draft, dir: string): void {
  const store = readStore(draft.files, dir);
  const isLeftover = ({ entries }: Memory) =>
    entries.some(({ dangling }) => dangling.includes(UNSORTED_INDEX));
  removeMemories(draft, store, store.memories.filter(isLeftover));
  if (store.memories.every(isLeftover) && store.unmovable.length === 0) draft.remove(join(dir, INDEX_NAME));
}
