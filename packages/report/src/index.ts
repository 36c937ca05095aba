export type { BlockReport } from './blocks.ts';
export { type Comparison, compareFleets, type Load } from './compare.ts';
export type { Move } from './moves.ts';
export { type AgentReport, type Report, type ReportOptions, report } from './report.ts';
export { type ShownBlock, showContext } from './show.ts';
export type { Amount } from './totals.ts';
