export type { BlockReport } from './blocks.ts';
export { type Comparison, compareFleets, type Load } from './compare.ts';
export type { Move } from './moves.ts';
export { type Picture, type PictureCap, type PictureNode, type PictureThread, pictureOf } from './picture.ts';
export { type AgentReport, type Report, type ReportOptions, report } from './report.ts';
export { type ShownBlock, showContext } from './show.ts';
export type { Amount } from './totals.ts';
export type { AgentUsage, BlockCost, Usage, UsageOptions } from './usage/types.ts';
export { reportUsage } from './usage/usage.ts';
