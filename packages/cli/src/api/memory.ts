import { listMemories as list, searchMemories as search } from '@memfleet/memory';
import { withMaskedResult } from '@memfleet/views/outlet';

export {
  type Doubt,
  type DoubtKind,
  type Hit,
  type MemoryInfo,
  type MemoryList,
  type MemoryPlan,
  type MemoryState,
  type MoveOptions,
  type PinOptions,
  parseTidyPlanFile,
  planForget,
  planMove,
  planPin,
  planShare,
  planTidy,
  type Recall,
  type Recalled,
  type RecallOptions,
  recallMemories,
  type SearchOptions,
  type SearchResult,
  type Selection,
  type ShareOptions,
  type StoreChoice,
  type StoreInfo,
  type TidyAction,
  type TidyOptions,
  type TidyPlan,
  type TidyPlanFile,
  tidyPlanFileText,
} from '@memfleet/memory';

/** Every memory of every store, and how full each index is. Credentials are masked. */
export const listMemories = withMaskedResult(list);

/** The memories of all stores that have these words, the best first. Credentials are masked. */
export const searchMemories = withMaskedResult(search);
