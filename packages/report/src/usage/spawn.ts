import { groupBy, sumOf } from '@memfleet/base/files';
import { CACHE_LIFETIME_MS } from '@memfleet/model/claude-code';
import { promptTokensOf, type Request } from '@memfleet/model/transcripts';
import { isOfKind } from '../moves.ts';
import { type Dollars, ratesOf } from './money.ts';
import type { SparedSection } from './spared.ts';
import type { ThreadUsage } from './thread.ts';

/** What is kept of a spawn, to compare it with others and to work out what it would have cost with other text. */
export interface Spawn {
  /** When its session began, since a session keeps the context that it began with. */
  begun: number;
  start: number;
  first: Request;
  end: number;
  requests: number;
  /** The prices per token of its first request. */
  rates: Dollars;
  /** Dollars to carry one token of the first request through all the later ones. */
  laterCost: number;
  /** What the bill multiplied its estimates by, so that they fit in its first request. */
  shrinkage: number;
  /** Undefined if it had no brief. */
  wasBriefCached: boolean | undefined;
  fetched: SparedSection[];
}

/** Undefined for a spawn that began before the period, or made no request. */
export function spawnIn(thread: ThreadUsage, begun: number, scale: number): Spawn | undefined {
  const [first, ...rest] = thread.requests;
  if (!first || thread.isPartial) return undefined;
  const brief = thread.load.batches.find(
    ({ isSystem, parts }) => isSystem && parts.some(({ channel }) => isOfKind('instructions', channel)),
  );
  const { written, read, output } = ratesOf(first);
  const isCached = ({ tokens }: Request) => tokens.cacheRead > promptTokensOf(first.tokens) / 2;
  return {
    begun,
    start: thread.startTime ?? first.time,
    first,
    end: (rest.at(-1) ?? first).time,
    requests: thread.requests.length,
    rates: { written: written * scale, read: read * scale, output: output * scale },
    laterCost: scale * sumOf(rest, (request) => ratesOf(request)[isCached(request) ? 'read' : 'written']),
    shrinkage: thread.load.shrinkage,
    wasBriefCached: brief && brief.end <= first.tokens.cacheRead,
    fetched: [...thread.fetched],
  };
}

/**
 * Of one type's spawns, those that would have found the system prompt in the cache: an earlier spawn had been answered
 * before they began, and its cache entry had not expired. Spawns that start together all write the entry. For a spawn
 * that had a brief, the API's count decides.
 */
export function warmAmong(spawns: Spawn[]): Set<Spawn> {
  const warm = new Set<Spawn>();
  for (const own of groupBy(spawns, ({ first }) => first.model).values()) {
    const unanswered = own.toSorted((a, b) => b.first.time - a.first.time);
    let cacheExpiry = 0;
    for (const spawn of own.toSorted((a, b) => a.start - b.start)) {
      for (let last = unanswered.at(-1); last && last.first.time < spawn.start; last = unanswered.at(-1)) {
        cacheExpiry = Math.max(
          cacheExpiry,
          last.end + CACHE_LIFETIME_MS[last.first.longWrite > 0 ? 'longWrite' : 'write'],
        );
        unanswered.pop();
      }
      if (spawn.wasBriefCached ?? spawn.start < cacheExpiry) warm.add(spawn);
    }
  }
  return warm;
}

/** The dollars that one estimated token costs if a spawn carries it from its first request to its last. */
export const costPerToken = ({ rates, laterCost, shrinkage }: Spawn, isCached: boolean): number =>
  shrinkage * ((isCached ? rates.read : rates.written) + laterCost);
