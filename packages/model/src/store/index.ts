export { conflictMark, conflictsIn, gitConflictIn, withoutConflict } from './conflict.ts';
export { dateOf, newestDateIn } from './dates.ts';
export { isSuperseded } from './finished.ts';
export { withEntriesAppended, withPassagesAdded } from './fold/add-passages.ts';
export { type Folded, type FoldOptions, foldIndex, fullnessOf } from './fold/fold.ts';
export {
  captionOf,
  entriesOf,
  hasFoldLine,
  holdsFoldedEntries,
  isFold,
  type Located,
  memoriesIn,
  memoryIdsIn,
  readFolds,
  renewFoldLines,
  unfold,
} from './fold/folds.ts';
export { capIndex, type Index, shareOfCap } from './index-cap.ts';
export {
  appended,
  contextOver,
  entriesText,
  indexWithout,
  labelled,
  lineFor,
  linkTo,
  prepended,
  wordsOver,
} from './index-text.ts';
export { Intake } from './intake.ts';
export { announcementsIn, endsInColon, isLead, leadsAmong, opensSection } from './leads.ts';
export {
  addToLedger,
  LEDGER_ADDED,
  type Ledger,
  type LedgerEntry,
  ledgerFileIn,
  ledgerLine,
  type Ownership,
  type Pairing,
  readLedger,
  SHARED_COPY,
  type Sighting,
} from './ledger.ts';
export { hasLink, isLocal, type Link, linksIn, pathFrom, pathTarget, relinked } from './links.ts';
export {
  entriesInStore,
  isNote,
  isUnsortedCopy,
  isUnsortedLine,
  listStore,
  pathInStore,
  SET_ASIDE_NAME,
  SYNC_STAMP_NAME,
  UNSORTED_FOLDER,
  UNSORTED_INDEX,
} from './listing.ts';
export { noteFrom, noteIn, type TopicNote } from './notes.ts';
export { isPublic, mayBeCommitted, wouldEnterRepo } from './permissions.ts';
export { markOffset, PIN, withoutPin } from './pin.ts';
export { unreachedNotes } from './reach.ts';
export {
  type Entry,
  filesLinkedFrom,
  idOfEntry,
  linesOnlyIn,
  type Memory,
  noteOf,
  outlineIndex,
  pointsIntoStore,
  readIndexFile,
  readStore,
  type Store,
  unindexedMemory,
} from './read.ts';
export {
  emptyRecord,
  noReceipts,
  type Project,
  RECORD_NAME,
  type Receipt,
  type Receipts,
  readRecord,
  readRecordUnlessDamaged,
  receiptsFor,
  recordText,
  updateRecord,
} from './record.ts';
export { isAnchored, looseName, resolverFor } from './resolve.ts';
export { isStanding, mayBeRule, STANDINGS, type Standing, standingFrom, standingOf } from './standing.ts';
export { copyMemories, moveMemories, removeMemories, removeMoved } from './transfer.ts';
export { hasSameEntries, hasSameFile, versionFrom, versionOf } from './version.ts';
export {
  AGENT_MOVED,
  MEMORIES_FORGOTTEN,
  MEMORY_MOVED,
  openStore,
  PATH_RENAMED,
  STORE_EDIT,
  STORE_GIVEN,
} from './writer.ts';
