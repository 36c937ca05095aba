import { excerptsOf } from './excerpts.mjs';
import { renderParts, renderRouting, shownBy } from './render.mjs';
import { assignRoles, markOf } from './roles.mjs';
import { select } from './select.mjs';

/** @typedef {{ name: string, text: string }} CoreSource The name is as the agent would give it, from its launch dir. */

/**
 * @typedef {object} Core
 * @property {string} text
 * @property {number} leastChars What it would take with nothing but the name, the hard rules and the pins.
 * @property {Map<import('./excerpts.mjs').Excerpt, import('./roles.mjs').Role>} roles Of every excerpt, in order.
 * @property {import('./select.mjs').Choice[]} required What is in it whatever the budget.
 * @property {Set<import('./excerpts.mjs').Excerpt>} shown
 */

const ROUTING_SHARE = 0.08;
const TITLE_ROOM = 80;

/**
 * Whole sentences, list items, tables and steps, word for word. The same sources always give the same core.
 * @param {CoreSource[]} sources
 * @param {number} budget
 * @param {import('./roles.mjs').Pins} pins
 * @returns {Core}
 */
export function extractCore(sources, budget, pins) {
  const excerpts = sources.flatMap(({ name, text }) => excerptsOf(name, text));
  const roles = assignRoles(excerpts, pins);
  const names = sources.map(({ name }) => name);
  /** @param {Set<import('./excerpts.mjs').Excerpt>} shown */
  const routing = (shown) => {
    const left = excerpts.filter((excerpt) => !shown.has(excerpt) && roles.get(excerpt) !== 'filler');
    return renderRouting(names, left, budget * ROUTING_SHARE);
  };
  const { required, optional } = select(
    roles,
    budget - routing(new Set()).length - TITLE_ROOM,
    (excerpt) => roles.get(excerpt) === 'dropped' && Boolean(markOf(excerpt, pins)?.directly),
  );

  /** @param {number} count */
  const withOptional = (count) => {
    const choices = [...required, ...optional.slice(0, count)];
    const shown = shownBy(choices);
    return {
      shown,
      text: [...renderParts(excerpts, choices, names.length > 1), routing(shown)].join('\n\n'),
    };
  };
  const leastChars = withOptional(0).text.length;
  // The selection estimates its markup, so the last word goes to the rendered text.
  let count = optional.length;
  let core = withOptional(count);
  while (leastChars <= budget && core.text.length > budget) core = withOptional(--count);
  return { ...core, leastChars, roles, required };
}
