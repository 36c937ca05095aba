export type { ImportKind } from './classify.ts';
export { type ImportDecision, type PointersPlan, planPointers } from './pointers.ts';
export { type PointerOptions, surveyImports } from './survey.ts';
