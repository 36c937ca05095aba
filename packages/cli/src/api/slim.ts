export {
  type BriefOutcome,
  type PlacedSection,
  planSlim,
  type SectionPlace,
  type SlimOptions,
  type SlimPlan,
  type SlimPlanFile,
  type SlimPointer,
  sectionsOf,
  type UnusedPart,
} from '@memfleet/slim';
