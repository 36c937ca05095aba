export { capIndex, type Index } from './index-cap.ts';
export { appended, entriesText, indexWithout, lineFor, prepended } from './index-text.ts';
export { Intake } from './intake.ts';
export { isLocal, linksIn, pathTarget } from './links.ts';
export { isNote, listStore, pathInStore, UNSORTED_FOLDER } from './listing.ts';
export type { TopicNote } from './notes.ts';
export { wouldEnterRepo } from './permissions.ts';
export { unreachedNotes } from './reach.ts';
export { type Entry, filesLinkedFrom, type Memory, noteOf, readStore, type Store } from './read.ts';
export {
  emptyRecord,
  noReceipts,
  type Owner,
  RECORD_NAME,
  type Receipt,
  type Receipts,
  readRecord,
  receiptsFor,
  recordText,
  type StoreRecord,
  strangersRecord,
  updateRecord,
} from './record.ts';
export { relinkEntries, relinkFile } from './relink.ts';
export { loosely } from './resolve.ts';
export { indexBefore } from './restore-index.ts';
export { isStanding } from './standing.ts';
export { copyMemories, moveMemories, removeMemories, removeMoved } from './transfer.ts';
export { hasSameEntries, hasSameFile, versionOf } from './version.ts';
export { openStore, STORE_EDIT, STORE_GIVEN, type Writer } from './writer.ts';
