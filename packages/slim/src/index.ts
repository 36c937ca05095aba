export { localObstacleIn } from './briefs/local-state.ts';
export type { BriefOutcome } from './briefs/outcome.ts';
export { sourcesIn } from './briefs/sources.ts';
export { generalPurposeFileIn } from './briefs/subagents.ts';
export { splitBrief } from './briefs/text.ts';
export { planMovesBack } from './on-demand/earlier.ts';
export { whyNotCommitted } from './on-demand/editable.ts';
export { escapeGlob, matcherOf, partsOf as globsIn } from './on-demand/globs.ts';
export { gives, type SectionPlace, withCell } from './places.ts';
export { parseSlimPlanFile, type SlimPlanFile, type SlimPointer, slimPlanFileText } from './plan-file.ts';
export { firstBriefsOf, sparingsOf } from './preview.ts';
export { notToCopy } from './privacy.ts';
export { recordFile as slimRecordFile, renameInRecord } from './record.ts';
export { planUnslim } from './reverse.ts';
export { planSlim } from './slim.ts';
export type { PlacedSection } from './table.ts';
export type { SlimOptions, SlimPlan } from './types.ts';
export { type UnusedPart, unusedInDefinitionsOf } from './unused/index.ts';
export { hasMovedText } from './upgrade/index.ts';
export {
  hasBriefs,
  lapsedChoicesOf,
  placedFilesOf,
  planRenewal,
  renewBriefsIn,
  sectionsOf,
  sparedSectionsOf,
  unbriefedOf,
  wouldBrief,
  wouldRenew,
} from './upkeep.ts';
