export { MAIN_GROUP } from './deliver.ts';
export type { PlacedSection } from './outcome.ts';
export type { SectionPlace } from './places.ts';
export { parseSlimPlanFile, type SlimPlanFile, slimPlanFileText } from './plan-file.ts';
export type { SlimPointer } from './pointers.ts';
export { hasRecord as hasSlimmed } from './record.ts';
export { planSlim, type SlimOptions, type SlimPlan } from './slim.ts';
export {
  deadSlimPointersOf,
  isOverBudget,
  placedFilesOf,
  planUpkeep,
  sectionsOf,
  slimSavingsIn,
  wasLeftBySlim,
} from './upkeep.ts';
