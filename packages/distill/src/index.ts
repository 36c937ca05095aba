export { coreFileText } from './core-file.ts';
export { DEFAULT_BUDGET, type Delivered } from './deliver.ts';
export { assertAllDelivered, type DistillOptions, type DistillPlan, planDistill } from './distill.ts';
export { lacksRecipe, refreshHook, type StaleCore, staleCoresOf } from './refresh.ts';
export { type Withdrawn, withdrawCore, withdrawStyle } from './reverse.ts';
export { unnamedSourcesOf } from './sources.ts';
export type { CorePassage } from './stored-core.ts';
