import { logMemories as log } from '@memfleet/sync';
import { withMaskedResult } from '@memfleet/views/outlet';

export {
  applySync,
  type LoggedChange,
  type MemoryLog,
  planRestore,
  planSync,
  type RestoreOptions,
  type RestorePlan,
  type SyncedMemory,
  type SyncOptions,
  type SyncPlan,
  syncNow,
} from '@memfleet/sync';

/** When each memory came, changed or went, and on which machine. Credentials are masked. */
export const logMemories = withMaskedResult(log);
