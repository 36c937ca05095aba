export { isMemoryFile } from './classify.ts';
export { fileId } from './globs.ts';
export { findInlinePersonas } from './inline.ts';
export { allowReading } from './permissions.ts';
export { type ImportDecision, type PointersPlan, planPointers } from './pointers.ts';
export { planImportsAgain } from './reverse.ts';
export { importOf } from './rewrite.ts';
export { type PointerOptions, surveyImports } from './survey.ts';
