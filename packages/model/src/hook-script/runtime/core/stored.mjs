import { hashOf, statementsOf, withPlainEnds } from '../text.mjs';

/**
 * @typedef {object} StoredCore
 * @property {number} format
 * @property {string} body
 * @property {string | undefined} checksum Of the body that memfleet wrote.
 * @property {boolean} isHandEdited
 * @property {Map<string, string>} sources The hash of each source when the core was made.
 * @property {Set<string> | undefined} taken The key of each sentence that came from a source. Format 1 has none.
 */

/** @param {string} statement */
export const keyOf = (statement) => hashOf(statement).slice(0, 8);

/** @param {Iterable<{ text: string }>} excerpts */
export const keysIn = (excerpts) => [...excerpts].flatMap(({ text }) => statementsOf(text).map(keyOf));

/** Reads the few lines of YAML that memfleet writes, with any quotes that a formatter may leave. @param {string} file */
export function parseCore(file) {
  const text = withPlainEnds(file);
  const head = /^---\n[\s\S]*?\n---\n/.exec(text)?.[0] ?? '';
  /** @param {string} name */
  const field = (name) => new RegExp(`^${name}:\\s+["']?([\\w ]*)`, 'm').exec(head)?.[1];
  const sources = [...head.matchAll(/^ {2}(["']?)(.+)\1: ["']?(\w{16})["']?$/gm)];
  const [body, checksum, taken] = [text.slice(head.length), field('checksum'), field('taken')];
  return /** @type {StoredCore} */ ({
    format: Number(field('memfleet') ?? 0),
    body,
    checksum,
    isHandEdited: checksum !== hashOf(body),
    sources: new Map(sources.map(([, , name = '', hash]) => [name.replace(/\\(["\\])/g, '$1'), hash])),
    taken: taken === undefined ? undefined : new Set(taken.split(' ')),
  });
}

/**
 * The names of the sources that have changed, come or gone since the core was made.
 * @param {StoredCore} core
 * @param {import('./extract.mjs').CoreSource[]} sources
 */
export function changedSources(core, sources) {
  const now = new Map(sources.map(({ name, text }) => [name, hashOf(text)]));
  const names = new Set([...now.keys(), ...core.sources.keys()]);
  return [...names].filter((name) => now.get(name) !== core.sources.get(name));
}
