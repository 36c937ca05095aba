import { currentCore } from './core/current.mjs';
import { extractCore } from './core/extract.mjs';
import { shownBy } from './core/render.mjs';
import { pack } from './pack.mjs';
import { statementsOf } from './text.mjs';

/**
 * What each of a group's hooks prints.
 * @param {import('./pack.mjs').Group} group
 * @param {(path: string) => string | undefined} read
 */
export function outputOf(group, read) {
  const { core } = group;
  const paths = group.files.map(({ path }) => path);
  const texts = new Map(
    paths.map((path) => [path, path === core?.path ? currentCore(core, read) : read(path)]),
  );

  /** @type {Set<string> | undefined} */
  let rules;
  /** @param {import('./pieces.mjs').Piece} piece */
  const holdsRule = ({ text, depth }) => {
    rules ??= ruleStatementsIn(texts);
    return depth === undefined && statementsOf(text).some((statement) => rules?.has(statement));
  };
  const originals = paths.flatMap((path) => (path === core?.path ? core.sources : path));
  return pack(group, (path) => texts.get(path), holdsRule, originals);
}

/** All that a core of these files could not do without. @param {Map<string, string | undefined>} texts */
function ruleStatementsIn(texts) {
  const sources = [...texts].map(([name, text = '']) => ({ name, text }));
  const { required } = extractCore(sources, 0, { keep: [], drop: [] });
  return new Set([...shownBy(required)].flatMap(({ text }) => statementsOf(text)));
}

/** A SubagentStart hook adds context only through JSON. @param {import('./pack.mjs').Group} group @param {string} part */
export const stdoutFor = ({ subagents }, part = '') =>
  subagents && part
    ? JSON.stringify({ hookSpecificOutput: { hookEventName: 'SubagentStart', additionalContext: part } })
    : part;
