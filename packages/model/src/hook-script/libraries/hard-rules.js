export { isRuleHeading, soundsLikeRule } from '../runtime/hard-rules.mjs';
export { piecesOf } from '../runtime/pieces.mjs';
