export {
  type EntryText,
  entriesIn,
  fileOfLine,
  holdsEntries,
  isEntryList,
  linesOf,
  listOfEntries,
  withoutMarks,
} from './entries.ts';
export { conflictId } from './fates.ts';
export { withCorrectionsMoved } from './moves.ts';
export { rewordings } from './rewordings.ts';
export { type Merged, mergeStore, namesToMerge } from './store.ts';
export {
  type Contents,
  changedNames,
  EMPTY,
  isSameTree,
  plainContents,
  type Sides,
  type StoreTree,
} from './tree.ts';
