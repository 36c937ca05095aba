export { planDrops } from './drop.ts';
export { type UnusedPart, unusedInDefinitionsOf, unusedPartsOf } from './find.ts';
