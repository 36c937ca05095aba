import { pack } from './pack.mjs';
import { piecesOf } from './pieces.mjs';
import { rulesAmong } from './rule-pieces.mjs';

/**
 * Only the hard rules of a group's files, for subagents that inherit no instructions.
 * @type {import('./output.mjs').Output}
 */
export const rulesOutput = (group, read) =>
  pack(group, read, { piecesIn: (label, text) => rulesAmong(piecesOf(label, text)), firstOf: rulesAmong });
