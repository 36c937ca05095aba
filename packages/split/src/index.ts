export { planSplit, type SplitOptions } from './split.ts';
export { suggestOwners } from './suggest/index.ts';
