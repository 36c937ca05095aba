export { planSplit, type SplitOptions } from './split.ts';
