export { type Comparison, compareFleets, type Load } from './compare.ts';
export type { Amount } from './totals.ts';
