import { groupBy, sumOf } from '@memfleet/base/files';
import { ancestorsOf, type Passage } from '@memfleet/base/markdown';
import { conflictsIn } from '../conflict.ts';
import { dateOf } from '../dates.ts';
import { isFinished, isLogHeading, isSuperseded } from '../finished.ts';
import { headingsOver, headOf, leavesOf } from '../index-text.ts';
import { endsInColon, isLead } from '../leads.ts';
import { isDefinition } from '../links.ts';
import { pathInStore } from '../listing.ts';
import type { Entry, Memory, Store } from '../read.ts';
import { mayBeRule, standingOf } from '../standing.ts';

/** What leaves an index together: a section of prose, or one entry with what belongs to it. */
export interface Unit {
  passages: Passage[];
  entries: Entry[];
  /** The outermost heading over it. */
  heading: string | undefined;
  isStanding: boolean;
  rank: number;
  lines: number;
  chars: number;
}

/** When an agent last opened this memory or was given it by recall, if that is on record. */
export type LastUse = (memory: Memory) => number | undefined;

/** A full index folds the lowest rank first. */
export const RANKS = {
  superseded: 0,
  finished: 1,
  plain: 2,
  nearRule: 3,
  feedback: 4,
  fresh: 5,
  rule: 6,
  user: 7,
  pinned: 8,
  conflict: 9,
};
/**
 * Which entries count as fresh: the newest `dated` from the `days` before the index was last saved, and any of the last
 * `undated` that have no date.
 */
const FRESH = { dated: 5, undated: 3, days: 14 };

const DAY_MS = 86_400_000;
/**
 * A memory that was read or recalled counts as this many days newer. Records of use last about as long, so every memory
 * with such a record is folded after older memories.
 */
const WORTH_OF_A_USE_DAYS = 30;
const WORTH_OF_A_RULE_DAYS = 14;
/** A longer run of bullets is a log or a list, whose newest part is worth keeping. */
const LONGEST_SECTION_LINES = 40;

/** The units of an index, in the order in which they are folded. Memories for which `stays` is true are left out. */
export function unitsInOrder(store: Store, stays: (memory: Memory) => boolean, lastUse: LastUse): Unit[] {
  const byPassage = new Map(
    store.memories.flatMap((memory) =>
      memory.entries.map((entry) => [entry.passage, { entry, memory }] as const),
    ),
  );
  const fixed = new Set(
    [...store.memories.filter(stays), ...store.unmovable].flatMap(({ entries }) =>
      entries.map(({ passage }) => passage),
    ),
  );
  const memoriesOf = (passages: Passage[]) =>
    passages.flatMap((passage) => byPassage.get(passage)?.memory ?? []);
  const linesOf = (passages: Passage[]) =>
    sumOf(passages, ({ start, end }) => store.indexText.slice(start, end).split('\n').length);
  const rankOf = (memory: Memory) => {
    // A conflict has to be seen to be settled.
    if (memory.entries.some(({ text }) => conflictsIn(text).length > 0)) return RANKS.conflict;
    const standing = standingOf(store, memory);
    if (standing) return RANKS[standing];
    const texts = memory.entries.map(({ passage }) => passage.text);
    if (texts.some(isSuperseded)) return RANKS.superseded;
    const isLogged = memory.entries.some(({ passage }) =>
      headingsOver(store, passage).some(({ text }) => isLogHeading(text)),
    );
    if ((isLogged || texts.some(isFinished)) && lastUse(memory) === undefined) return RANKS.finished;
    return texts.some(mayBeRule) ? RANKS.nearRule : RANKS.plain;
  };
  const lastUnder = new Map(store.passages.map((passage) => [passage.parent, passage]));
  const withoutEntry = new Map(
    store.memories.flatMap((one) => (one.entries.length > 0 ? [] : [[one.file, one] as const])),
  );
  // A lead-in leaves with the last of its list, and a file with the only line that links to it.
  const ranksCarriedBy = (passage: Passage) => [
    ...ancestorsOf(passage).flatMap((lead) =>
      isLead(lead) && lastUnder.get(lead) === passage && mayBeRule(lead.text) ? RANKS.rule : [],
    ),
    ...(byPassage.get(passage)?.entry.files ?? [])
      .flatMap((file) => withoutEntry.get(file) ?? [])
      .flatMap((memory) => {
        const standing = standingOf(store, memory);
        return standing ? RANKS[standing] : [];
      }),
  ];
  // Text with no entry, such as an empty heading, is folded late: it saves little, and would make an empty fold.
  const strengthOf = (passages: Passage[]) =>
    memoriesOf(passages).length > 0
      ? Math.max(...memoriesOf(passages).map(rankOf), ...passages.flatMap(ranksCarriedBy))
      : RANKS.nearRule;

  const sections = groupBy(
    leavesOf(store).filter((passage) => !fixed.has(passage) && passage !== introOf(store)),
    (passage) => (passage.kind === 'heading' ? passage : headingsOver(store, passage).at(-1)),
  );
  const ranked = [...sections].flatMap(([heading, passages]) => {
    const linked = memoriesOf(passages).filter(({ file }) => file).length;
    const isProse = heading && linked * 2 < passages.length && linesOf(passages) <= LONGEST_SECTION_LINES;
    if (isProse && strengthOf(passages) <= RANKS.nearRule) return [{ passages, rank: strengthOf(passages) }];
    // Text beside a rule may explain it, so a section with a rule is folded block by block, and after plain sections.
    return blocksIn(store, passages, linesOf)
      .filter((block) => heading || memoriesOf(block).length > 0)
      .map((block) => ({ passages: block, rank: Math.max(strengthOf(block), isProse ? RANKS.nearRule : 0) }));
  });

  const times = ranked.map(({ passages }) => timesOf(store, memoriesOf(passages), lastUse));
  // Entries are mostly added at the end, so one with no date is as old as the one above it.
  let above = times.find((own) => own.written !== undefined)?.written ?? 0;
  const dated = ranked.map((unit, at) => {
    const { written, used } = times[at] ?? {};
    above = written ?? above;
    // In whole days, so that the order in which a checkout wrote the files does not matter.
    const day =
      Math.floor(Math.max(above, used ?? 0) / DAY_MS) + (used === undefined ? 0 : WORTH_OF_A_USE_DAYS);
    return { ...unit, written, day };
  });
  const entries = dated.filter(
    ({ passages, rank }) =>
      rank > RANKS.superseded && passages.length === 1 && byPassage.has(passages[0] as Passage),
  );
  const savedAt = store.files.stat(pathInStore(store.dir, store.indexName))?.mtimeMs ?? Date.now();
  const fresh = new Set([
    ...entries
      .filter(({ written = 0 }) => written > savedAt - FRESH.days * DAY_MS)
      .sort((a, b) => (a.written as number) - (b.written as number))
      .slice(-FRESH.dated),
    ...entries.slice(-FRESH.undated).filter(({ written }) => written === undefined),
  ]);
  return dated
    .map((unit) => ({
      ...unit,
      isStanding: unit.rank >= RANKS.feedback,
      rank: Math.max(unit.rank, fresh.has(unit) ? RANKS.fresh : 0),
    }))
    .sort((a, b) => tierOf(a) - tierOf(b) || ageOf(a) - ageOf(b))
    .map(({ passages, rank, isStanding }) => ({
      passages,
      entries: passages.flatMap((passage) => byPassage.get(passage)?.entry ?? []),
      heading: headingsOver(store, passages[0] as Passage)[0]?.text,
      isStanding,
      rank,
      lines: linesOf(passages),
      chars: sumOf(passages, ({ start, end }) => end - start + 1),
    }));
}

// An entry that only sounds like a rule ranks as a plain entry, but counts as somewhat newer.
const tierOf = ({ rank }: { rank: number }) => (rank === RANKS.nearRule ? RANKS.plain : rank);
const ageOf = ({ rank, day }: { rank: number; day: number }) =>
  day + (rank === RANKS.nearRule ? WORTH_OF_A_RULE_DAYS : 0);

/** A short paragraph between the title and the first entry says what the index is. */
function introOf(store: Store): Passage | undefined {
  const passage = headOf(store).length > 0 ? store.passages[headOf(store).length] : undefined;
  return passage?.kind === 'paragraph' &&
    passage.links.length === 0 &&
    passage.text.length < 300 &&
    !endsInColon(passage)
    ? passage
    : undefined;
}

function timesOf(store: Store, memories: Memory[], lastUse: LastUse) {
  const newest = (times: (number | undefined)[]) => {
    const known = times.filter((time) => time !== undefined);
    return known.length > 0 ? Math.max(...known) : undefined;
  };
  return {
    written: newest(memories.map((memory) => dateOf(store, memory))),
    used: newest(memories.map(lastUse)),
  };
}

/** Keeps a fence, a divider or a comment with what is above it, and a short list together, with any sentence above it. */
function blocksIn(
  { indexText }: Store,
  passages: Passage[],
  linesOf: (some: Passage[]) => number,
): Passage[][] {
  const formOf = (passage: Passage | undefined) =>
    passage?.kind === 'item'
      ? /[-*+.)]/.exec(indexText.slice(passage.start, passage.end))?.[0]
      : passage?.kind === 'row' && 'row';
  const blocks: Passage[][] = [];
  for (let at = 0; at < passages.length; ) {
    const first = passages[at] as Passage;
    let end = at + 1;
    const form = first.kind === 'paragraph' && formOf(passages[end]);
    const goesOn = (next: Passage | undefined) =>
      form && (endsInColon(first) || next?.links.length === 0)
        ? formOf(next) === form && next?.parent === passages[at + 1]?.parent
        : isLead(first.parent) &&
          [first, next].every((one) => one?.parent === first.parent && !one?.links.length);
    while (goesOn(passages[end]) && end - at <= LONGEST_SECTION_LINES) end++;
    if (linesOf(passages.slice(at, end)) > LONGEST_SECTION_LINES) end = at + 1;
    while (['code', 'divider', 'comment'].includes(passages[end]?.kind ?? '')) end++;
    blocks.push(passages.slice(at, end));
    at = end;
  }
  const defines = ({ start, end }: Passage) => isDefinition(indexText.slice(start, end));
  const usersOf = groupBy(blocks, ([first]) => first?.links[0]);
  return blocks.filter((block) => {
    const [first] = block as [Passage];
    const user = defines(first)
      ? usersOf.get(first.links[0])?.find(([other]) => !defines(other as Passage))
      : undefined;
    user?.push(...block);
    return !user;
  });
}
