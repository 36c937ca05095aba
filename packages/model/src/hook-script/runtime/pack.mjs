import { isHardRule, piecesOf } from './pieces.mjs';

/** Claude Code replaces a hook's output with a short preview if it is longer than this. */
export const HOOK_CAP = 10_000;

const LABEL_ROOM = 60;
const NOTICE_ROOM = 400;
const CONTEXT_ROOM = 1_500;

/**
 * Files that are printed together, over one or more hooks.
 * @typedef {object} Group
 * @property {string} name
 * @property {number} hooks
 * @property {{ path: string, optional?: boolean }[]} files An optional file may be absent from a clone.
 * @property {string} [intro] Printed before the files.
 * @property {import('./core/current.mjs').CoreRecipe} [core] How one of the files was made from others.
 * @property {string[]} [subagents] It gives only hard rules, and only to subagents of these types.
 * @property {string} [store] The shared store whose index it prints.
 */

/**
 * @typedef {object} Packing
 * @property {typeof piecesOf} [piecesIn] What is printed of a file.
 * @property {typeof import('./rule-pieces.mjs').rulesAmong} [firstOf] What comes first if the files do not fit.
 * @property {string[]} [originals] Where to read what does not fit.
 */

/**
 * Spreads a group's files over its hooks.
 * @param {Group} group
 * @param {(path: string) => string | undefined} read
 * @param {Packing} packing
 * @returns {{ parts: string[], omittedLines: number }}
 */
export function pack(group, read, { piecesIn = piecesOf, firstOf, originals } = {}) {
  const pieces = group.files
    .flatMap(({ path, optional }) => {
      const text = read(path);
      if (text === undefined) return optional ? [] : [standalone(missingNotice(path))];
      return piecesIn(`From ${path}:`, text);
    })
    .flatMap(cutToFit);
  const intro = group.intro ? cutToFit(standalone(group.intro)) : [];

  let parts = fill([...intro, ...pieces], HOOK_CAP - LABEL_ROOM);
  let omittedLines = 0;
  if (parts.length > group.hooks) {
    const rules = new Set(firstOf?.(pieces) ?? pieces.filter(isHardRule));
    const others = pieces.filter((piece) => !rules.has(piece) && piece.depth === undefined);
    const all = fill([...intro, ...rules, ...others], HOOK_CAP - LABEL_ROOM - NOTICE_ROOM);
    parts = all.slice(0, group.hooks);
    omittedLines = all.slice(group.hooks).reduce((sum, part) => sum + part.lines, 0);
  }

  const paths = (originals ?? group.files.map(({ path }) => path)).join(', ');
  const notice = `\n\n(${omittedLines} more lines did not fit. Read the rest in ${paths.slice(0, 250)}. Tell the user to run memfleet ${group.store ? 'memory tidy' : 'distill'}.)`;
  return {
    parts: parts.map(({ text }, index) => {
      const label = `Your ${group.name.slice(0, 20)}${parts.length > 1 ? `, part ${index + 1} of ${parts.length}` : ''}.`;
      return (label + text + (omittedLines > 0 && index === parts.length - 1 ? notice : '')).trimEnd();
    }),
    omittedLines,
  };
}

/** @param {string} path */
export const missingNotice = (path) => `(${path} is missing or unreadable.)`;

/** @param {string} text @returns {import('./pieces.mjs').Piece} */
const standalone = (text) => ({ text, context: [], spaced: true });

/**
 * Hooks arrive in any order, so each part repeats the label and headings that its pieces stand under.
 * @param {import('./pieces.mjs').Piece[]} pieces
 * @param {number} room
 */
function fill(pieces, room) {
  /** @type {{ text: string, lines: number }[]} */
  const parts = [];
  /** @type {import('./pieces.mjs').Piece[]} */
  let open = [];
  for (const piece of pieces) {
    const render = () => {
      const unseen = piece.context.filter((above, index) => open[index] !== above);
      const context = unseen
        .map(({ text }) => `\n\n${text}`)
        .join('')
        .slice(0, CONTEXT_ROOM);
      return context + (piece.spaced || open.length + unseen.length === 0 ? '\n\n' : '\n') + piece.text;
    };
    let part = parts.at(-1);
    if (!part || part.text.length + render().length > room) {
      part = { text: '', lines: 0 };
      parts.push(part);
      open = [];
    }
    part.text += render();
    part.lines += piece.text.split('\n').length;
    open = [...piece.context, piece];
  }
  return parts;
}

/**
 * A piece too long for any hook is cut into lines, and such a line between characters.
 * @param {import('./pieces.mjs').Piece} piece
 * @returns {import('./pieces.mjs').Piece[]}
 */
function cutToFit(piece) {
  const most = HOOK_CAP - LABEL_ROOM - NOTICE_ROOM - 2;
  const context = piece.context.reduce((sum, { text }) => sum + text.length + 2, 0);
  const room = most - Math.min(context, CONTEXT_ROOM);
  if (piece.text.length <= room) return [piece];
  const halfRoom = new RegExp(`.{1,${Math.floor(room / 2)}}`, 'gsu');
  const lines = piece.text
    .split('\n')
    .flatMap((line) => (line.length > room ? (line.match(halfRoom) ?? []) : [line]));
  return lines.map((text, index) => ({
    text,
    context: piece.context,
    isKept: piece.isKept,
    spaced: piece.spaced && index === 0,
  }));
}
