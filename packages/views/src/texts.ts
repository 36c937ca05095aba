import { groupBy, sumOf } from '@memfleet/base/files';
import { CHANNELS } from '@memfleet/model';
import type { Carried, Money, SectionSpend } from '@memfleet/report';

export const together = (amounts: Money[]): Money => ({
  usd: amounts[0]?.usd === null ? null : sumOf(amounts, ({ usd }) => usd ?? 0),
  share: sumOf(amounts, ({ share }) => share),
});

function carriedBy(some: Carried[]): Carried {
  const charge = (kind: 'written' | 'read') => ({
    ...together(some.map((one) => one[kind])),
    tokens: sumOf(some, (one) => one[kind].tokens),
  });
  return { ...together(some), written: charge('written'), read: charge('read') };
}

const dearestFirst = (a: Money, b: Money) => b.share - a.share;

/** Several texts as one, with the origin of the first. */
export function joined(sections: SectionSpend[]): SectionSpend & { count: number } {
  const payers = groupBy(
    sections.flatMap(({ threads }) => threads),
    ({ agent, subagent }) => JSON.stringify([agent, subagent]),
  );
  const threads = [...payers.values()].flatMap((own) => (own[0] ? { ...own[0], ...carriedBy(own) } : []));
  return {
    ...(sections[0] as SectionSpend),
    ...carriedBy(sections),
    threads: threads.sort(dearestFirst),
    count: sections.length,
  };
}

/** The dearest first. A listing's entries are each small, so they count as one text. */
export const textsAmong = (sections: SectionSpend[]) =>
  [...groupBy(sections, (one) => (CHANNELS[one.channel].entry ? one.channel : one)).values()]
    .map(joined)
    .sort(dearestFirst);
