export { planSplit, type SplitOptions } from '@memfleet/split';
