import { BOLD_STATEMENT } from './hard-rules.mjs';
import { pack } from './pack.mjs';
import { isHardRule } from './pieces.mjs';
import { rulesAmong } from './rule-pieces.mjs';

/**
 * What each of a group's hooks prints.
 * @typedef {(group: import('./pack.mjs').Group, read: (path: string) => string | undefined) => ReturnType<typeof pack>} Output
 */

/** @param {import('./pieces.mjs').Piece} piece */
const comesFirst = (piece) => isHardRule(piece) || BOLD_STATEMENT.test(piece.text);

/**
 * A script that lacks the code for a group prints that group's files as they are.
 * @param {import('./pack.mjs').Group} group
 * @param {(path: string) => string | undefined} read
 * @param {{ core?: Output, rules?: Output }} outputs
 */
export function outputWith(group, read, { core, rules }) {
  const own = group.subagents ? rules : group.core && core;
  return own ? own(group, read) : pack(group, read, { firstOf: (pieces) => rulesAmong(pieces, comesFirst) });
}

/** A SubagentStart hook adds context only through JSON. @param {import('./pack.mjs').Group} group @param {string} part */
export const stdoutFor = ({ subagents }, part = '') =>
  subagents && part
    ? JSON.stringify({ hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: part } })
    : part;
