import { soundsLikeRule } from '../hard-rules.mjs';
import { charsOf } from '../text.mjs';
import { stepNumberOf } from './blocks.mjs';

/**
 * Excerpts that enter a core together, and the part of it that they go to.
 * @typedef {{ part: 'identity' | 'rules' | 'character', excerpts: import('./excerpts.mjs').Excerpt[] }} Choice
 */

const IDENTITY_SHARE = 0.2;
/** Once the rules have spilled into a further hook, there is room for a voice too. */
const VOICE_WHEN_SPILLING = 1_500;
const HEADING_MARKUP = 9;

/**
 * Takes every hard rule, then what else fits in `room` chars, most telling first.
 * @param {Map<import('./excerpts.mjs').Excerpt, import('./roles.mjs').Role>} roles Of every excerpt, in order.
 * @param {number} room
 * @param {(excerpt: import('./excerpts.mjs').Excerpt) => boolean} isBanned It stays out even of its own table or steps.
 * @returns {{ required: Choice[], optional: Choice[] }} The last of the optional is the first to give way.
 */
export function select(roles, room, isBanned) {
  const excerpts = [...roles.keys()];
  /** @type {Choice[]} */
  const choices = [];
  const taken = new Set();
  const tried = new Map();
  /** @type {Record<Choice['part'], Set<object>>} */
  const opened = { identity: new Set(), rules: new Set(), character: new Set() };
  const labels = new Map(excerpts.map(({ source }) => [source, { text: source }]));
  let used = 0;

  /** @param {import('./excerpts.mjs').Excerpt[]} wanted @param {Choice['part']} part */
  const take = (wanted, part, limit = Number.POSITIVE_INFINITY) => {
    // Each member of a block asks for all of it, and the answer stays the same.
    if (tried.get(wanted) === part) return;
    tried.set(wanted, part);
    const fresh = wanted.filter(
      (excerpt) =>
        !taken.has(excerpt) && !(excerpt.block ? isBanned(excerpt) : roles.get(excerpt) === 'dropped'),
    );
    const frames = fresh
      .flatMap(({ source, headings, needs }) => [labels.get(source) ?? [], headings, needs].flat())
      .filter((frame) => !opened[part].has(frame));
    const cost = charsOf(fresh, 2) + charsOf(new Set(frames), HEADING_MARKUP);
    if (used + cost > limit || fresh.length === 0) return;
    used += cost;
    choices.push({ part, excerpts: fresh });
    for (const excerpt of fresh) taken.add(excerpt);
    for (const frame of frames) opened[part].add(frame);
  };

  /** These come in with what they introduce, and never alone. */
  const introducers = new Set(excerpts.flatMap(({ needs }) => needs).filter(({ kind }) => kind !== 'item'));
  for (const excerpt of excerpts)
    if (roles.get(excerpt) === 'name') take(excerpt.block ?? [excerpt], 'identity');
  for (const [at, excerpt] of excerpts.entries()) {
    const isRule =
      roles.get(excerpt) === 'rule' && (!introducers.has(excerpt) || soundsLikeRule(excerpt.text));
    if (!isRule && roles.get(excerpt) !== 'pinned') continue;
    // A rule in a long paragraph keeps the sentences on either side, where its condition or exception is.
    const neighbours = excerpts
      .slice(Math.max(0, at - 1), at + 2)
      .filter(({ piece }) => piece === excerpt.piece);
    take(excerpt.block ?? neighbours, 'rules');
  }
  const required = choices.splice(0);
  const limit = used > room ? used + VOICE_WHEN_SPILLING : room;

  /** A scrap of a section that is one of several steps would pass for the whole step. @param {string[]} wanted */
  const candidates = (...wanted) =>
    excerpts.filter(
      (excerpt) =>
        wanted.includes(roles.get(excerpt) ?? '') &&
        !introducers.has(excerpt) &&
        !excerpt.headings.some(({ text }) => stepNumberOf(text).isNamed),
    );
  const identityLimit = Math.min(limit, used + Math.max(0, limit - used) / 2, used + room * IDENTITY_SHARE);
  for (const excerpt of candidates('identity')) take(excerpt.block ?? [excerpt], 'identity', identityLimit);
  for (const wanted of [['voice'], ['stressed'], ['identity', 'other']]) {
    for (const excerpt of roundRobin(candidates(...wanted)))
      take(excerpt.block ?? [excerpt], 'character', limit);
  }
  return { required, optional: choices };
}

/**
 * The first excerpt of every section, then the second of each, so that no section crowds out the rest.
 * @param {import('./excerpts.mjs').Excerpt[]} excerpts
 */
function roundRobin(excerpts) {
  let rank = 0;
  const ranked = excerpts.map((excerpt, index) => {
    rank = excerpts[index - 1]?.headings === excerpt.headings ? rank + 1 : 0;
    return { excerpt, rank: excerpt.kind === 'code' ? rank + 1_000 : rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ excerpt }) => excerpt);
}
