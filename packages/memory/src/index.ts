export {
  type AbandonedStore,
  abandonedStores,
  abandonedSubagentStores,
  subagentRenames,
} from './abandoned.ts';
export { editableOf, planEdit } from './correct/edit.ts';
export { planForget } from './correct/forget.ts';
export type { MemoryInfo, MemoryState } from './describe.ts';
export { type Doubt, type DoubtKind, quickDoubtsIn, servesOthers } from './doubts/doubts.ts';
export {
  parseTidyPlanFile,
  type TidyAction,
  type TidyPlanFile,
  tidyPlanFileText,
} from './doubts/plan-file.ts';
export { indexFilesOf } from './doubts/statements.ts';
export { handOver, warnOfTeammates } from './hand-over.ts';
export { listMemories, type MemoryList, type StoreInfo } from './list.ts';
export {
  type MemoryPlan,
  type MoveOptions,
  ownStoreOf,
  planMove,
  planShare,
  type ShareOptions,
} from './move.ts';
export { type PinOptions, planPin } from './pin.ts';
export { planAutoRecall, RECALL_OFFER, wouldGainByRecall } from './recall/auto.ts';
export type { Recall, Recalled } from './recall/notes.ts';
export { type RecallOptions, recallMemories } from './recall/recall.ts';
export { makeRoomIn } from './room.ts';
export { type Hit, type SearchOptions, type SearchResult, searchMemories } from './search/search.ts';
export type { Selection } from './select.ts';
export { assertUncontested, chosenStores, isMemory, type StoreChoice } from './stores.ts';
export { isDead, movedFileFinder } from './tidy/links.ts';
export { notesIn, orphansIn } from './tidy/orphans.ts';
export { repeatsIn } from './tidy/repeats.ts';
export { planTidy, type TidyOptions, type TidyPlan } from './tidy/tidy.ts';
