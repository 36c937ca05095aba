import { groupBy, sumOf } from '@memfleet/files';
import { soundsLikeRule } from '@memfleet/hooks';
import { type Excerpt, isLeadIn } from './excerpts.ts';
import type { Role } from './roles.ts';

export type Part = 'identity' | 'rules' | 'character';

const IDENTITY_SHARE = 0.2;
/** Once the rules have spilled into a further hook, there is room for a voice too. */
const VOICE_WHEN_SPILLING = 1_500;
const HEADING_MARKUP = 9;

export interface Selection {
  /** In the order chosen, so that the last is the first to give way. */
  parts: Map<Excerpt, Part>;
  /** How many of them are there whatever the budget. */
  required: number;
}

/** Takes every hard rule, then what else fits in `room` chars, most telling first. */
export function select(excerpts: Excerpt[], roles: Map<Excerpt, Role>, room: number): Selection {
  const parts = new Map<Excerpt, Part>();
  const opened = new Set<string>();
  const position = new Map(excerpts.map((excerpt, index) => [excerpt, index]));
  const withRole = (...wanted: Role[]) =>
    excerpts.filter((excerpt) => wanted.includes(roles.get(excerpt) as Role));
  let used = 0;

  const take = (wanted: Excerpt[], part: Part, limit = Number.POSITIVE_INFINITY) => {
    const fresh = [...new Set(wanted)].filter(
      (excerpt) => !parts.has(excerpt) && roles.get(excerpt) !== 'dropped',
    );
    const frames = fresh.flatMap(({ source, headings, needs }) => [
      { key: `${part} ${source}`, text: source },
      ...[...headings, ...needs.map(({ passage, text }) => ({ start: passage.start, text }))].map(
        ({ start, text }) => ({ key: `${part} ${source} ${start}`, text }),
      ),
    ]);
    const newFrames = new Map(
      frames.filter(({ key }) => !opened.has(key)).map(({ key, text }) => [key, text]),
    );
    const cost =
      sumOf(fresh, ({ text }) => text.length + 2) +
      sumOf(newFrames.values(), (text) => text.length + HEADING_MARKUP);
    if (used + cost > limit) return;
    used += cost;
    for (const excerpt of fresh) parts.set(excerpt, part);
    for (const key of newFrames.keys()) opened.add(key);
  };

  /** A rule in a long paragraph keeps the sentences on either side, where its condition or exception is. */
  const withNeighbours = (excerpt: Excerpt) => {
    const at = position.get(excerpt) as number;
    return excerpts.slice(Math.max(0, at - 1), at + 2).filter(({ passage }) => passage === excerpt.passage);
  };
  /** These come in with what they introduce, and never alone. */
  const introducers = new Set(excerpts.flatMap(({ needs }) => needs));
  const standsAlone = (excerpt: Excerpt) =>
    !introducers.has(excerpt) || (roles.get(excerpt) === 'pinned' && !isLeadIn(excerpt));

  for (const excerpt of withRole('name')) take([excerpt], 'identity');
  for (const excerpt of withRole('rule', 'pinned')) {
    if (standsAlone(excerpt) || roles.get(excerpt) === 'pinned' || soundsLikeRule(excerpt.text))
      take(withNeighbours(excerpt), 'rules');
  }
  const required = parts.size;
  const limit = used > room ? used + VOICE_WHEN_SPILLING : room;

  const identityLimit = Math.min(limit, used + Math.max(0, limit - used) / 2, used + room * IDENTITY_SHARE);
  for (const excerpt of withRole('identity').filter(standsAlone)) take([excerpt], 'identity', identityLimit);
  for (const roles of [['voice'], ['stressed'], ['identity', 'other']] satisfies Role[][]) {
    for (const excerpt of roundRobin(withRole(...roles).filter(standsAlone)))
      take([excerpt], 'character', limit);
  }
  return { parts, required };
}

/** The first excerpt of every section, then the second of each, so that no section crowds out the rest. */
function roundRobin(excerpts: Excerpt[]): Excerpt[] {
  const sections = groupBy(excerpts, ({ headings, source }) => headings.at(-1) ?? source);
  const ranked = [...sections.values()].flatMap((own) =>
    own.map((excerpt, rank) => ({ excerpt, rank: excerpt.passage.kind === 'code' ? rank + 1_000 : rank })),
  );
  return ranked.sort((a, b) => a.rank - b.rank).map(({ excerpt }) => excerpt);
}
