export { applyJournaled, assertAllFinished, type Journaling } from './apply.ts';
export { diffLines } from './diff.ts';
export { Draft } from './draft.ts';
export { syncDir, writeDurably } from './durable.ts';
export { attempt, type Progress } from './execute.ts';
export { isUnfinished, type Journal, type JournalEntry, listJournals, readJournal } from './journal.ts';
export { editJson, editJsonFile, JSON_EDIT, type JsonPath } from './json-edit.ts';
export { exclusively } from './lock.ts';
export { mergeJson } from './merge-json.ts';
export { type Merge, mergeLines, mergeLinesWith, type Versions, withAdditionsInPlace } from './merge-text.ts';
export { Overlay, viewBefore } from './overlay.ts';
export { makeDir, ownershipFor } from './ownership.ts';
export {
  ANNOUNCED,
  type Announced,
  actionOf,
  type Change,
  DIR_EMPTIED,
  type FileState,
  type Note,
  type Operation,
  type Plan,
  sameBytes,
} from './plan.ts';
export { Reversal } from './reversal.ts';
export { assertUnchanged } from './swap.ts';
export { type EditedSince, type ReversalPlan, reverse } from './undo.ts';
