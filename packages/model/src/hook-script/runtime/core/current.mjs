import { missingNotice } from '../pack.mjs';
import { LINE_START, splitSentences, statementsOf } from '../text.mjs';
import { extractCore } from './extract.mjs';
import { MARKER } from './headings.mjs';
import { renderExcerpts, shownBy } from './render.mjs';
import { changedSources, keyOf, keysIn, parseCore } from './stored.mjs';

/**
 * All that it takes to make a core again.
 * @typedef {object} CoreRecipe
 * @property {string} path Of the stored core.
 * @property {string[]} sources
 * @property {number} chars The most that it may have, hard rules excepted.
 * @property {string[]} [keep]
 * @property {string[]} [drop]
 */

/**
 * The core for today's sources. That is the stored one until a source changes, and then one that is made afresh.
 * Nothing is written.
 * @param {CoreRecipe} recipe
 * @param {(path: string) => string | undefined} read
 */
export function currentCore({ path, sources: names, chars, keep = [], drop = [] }, read) {
  const file = read(path);
  const stored = file === undefined ? undefined : parseCore(file);
  const texts = names.map((name) => ({ name, text: read(name) }));
  const sources = texts.flatMap(({ name, text }) => (text === undefined ? [] : [{ name, text }]));
  if (stored && changedSources(stored, sources).length === 0) return file;

  const notices = texts.filter(({ text }) => text === undefined).map(({ name }) => missingNotice(name));
  const core = extractCore(sources, chars, { keep, drop });
  const generated = sources.length > 0 ? [core.text] : [];
  return [...notices, ...(stored?.isHandEdited ? withRulesOf(core, stored, sources) : generated)].join(
    '\n\n',
  );
}

/**
 * A core that was edited by hand keeps its owner's words, and stays without the rules that they took out. It loses the
 * sentences that have left the sources since, and gains the rules that are new.
 * @param {import('./extract.mjs').Core} today
 * @param {import('./stored.mjs').StoredCore} stored
 * @param {import('./extract.mjs').CoreSource[]} sources
 */
function withRulesOf(today, { body, taken }, sources) {
  const inSources = new Set(sources.flatMap(({ text }) => statementsOf(text.replace(MARKER, ''))));
  /** @param {string} sentence */
  const isStillMeant = (sentence) => inSources.has(sentence.trim()) || !taken?.has(keyOf(sentence.trim()));
  const lines = body.split('\n').flatMap((line) => {
    const start = LINE_START.exec(line)?.[0] ?? '';
    const sentences = splitSentences(line.slice(start.length));
    const kept = sentences.filter(isStillMeant);
    return kept.length === 0 && sentences.length > 0 ? [] : [start + kept.join('')];
  });

  const known = new Set([...(taken ?? []), ...keysIn([{ text: body }])]);
  const added = today.required.filter(({ excerpts }) => keysIn(excerpts).some((key) => !known.has(key)));
  const rules = renderExcerpts([...today.roles.keys()], shownBy(added), true);
  const names = sources.map(({ name }) => `\`${name}\``).join(', ');
  return [
    `This text is older than ${names || 'its sources'}. Where they differ, follow the files.`,
    lines.join('\n').trim(),
    ...(rules ? [`# Hard rules that were added since${rules}`] : []),
  ];
}
