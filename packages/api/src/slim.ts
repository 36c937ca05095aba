export {
  type PlacedSection,
  planSlim,
  type SectionPlace,
  type SlimOptions,
  type SlimPlan,
  type SlimPlanFile,
  type SlimPointer,
  sectionsOf,
} from '@memfleet/slim';
