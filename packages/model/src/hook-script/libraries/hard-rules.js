export { isRuleHeading, ruleSigns } from '../runtime/hard-rules.mjs';
export { piecesOf } from '../runtime/pieces.mjs';
