import { groupBy, sumOf } from '@memfleet/files';
import type { Passage } from '@memfleet/markdown';
import { conflictsIn } from '../conflict.ts';
import { dateOf } from '../dates.ts';
import { headingsOver } from '../index-text.ts';
import { type Entry, type Memory, noteOf, type Store } from '../read.ts';
import { STANDINGS, standingOf } from '../standing.ts';
import { leavesOf } from './folds.ts';

/** What leaves an index together: a section of prose, or one entry with what belongs to it. */
export interface Unit {
  passages: Passage[];
  entries: Entry[];
  /** The outermost heading over it. */
  heading: string | undefined;
  isStanding: boolean;
  lines: number;
  chars: number;
}

/** When an agent last opened this file of the store, if that is on record. */
export type LastRead = (file: string) => number | undefined;

const DAY_MS = 86_400_000;
/**
 * How much newer a memory counts for having been read. Transcripts are kept about this long, so every memory with a
 * read on record stays longer than older ones.
 */
const WORTH_OF_A_READ_DAYS = 30;
/** A longer run of bullets is a log or a list, whose newest part is worth keeping. */
const LONGEST_SECTION_LINES = 40;

/** The units of an index, in the order in which they are folded. Memories for which `stays` is true are left out. */
export function unitsInOrder(store: Store, stays: (memory: Memory) => boolean, lastRead: LastRead): Unit[] {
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
    if (memory.entries.some(({ text }) => conflictsIn(text).length > 0)) return STANDINGS.length + 2;
    const standing = standingOf(store, memory);
    // In real stores half of all project notes have a "never" or a "must" somewhere.
    if (standing === 'rule' && ['project', 'reference'].includes(noteOf(store, memory)?.type ?? '')) return 1;
    return standing ? STANDINGS.indexOf(standing) + 2 : 0;
  };
  const strengthOf = (passages: Passage[]) =>
    memoriesOf(passages).reduce((most, memory) => Math.max(most, rankOf(memory)), 0);

  const sections = groupBy(
    leavesOf(store).filter((passage) => !fixed.has(passage)),
    (passage) => (passage.kind === 'heading' ? passage : headingsOver(store, passage).at(-1)),
  );
  const ranked = [...sections].flatMap(([heading, passages]) => {
    const linked = memoriesOf(passages).filter(({ file }) => file).length;
    const isProse = heading && linked * 2 < passages.length && linesOf(passages) <= LONGEST_SECTION_LINES;
    if (isProse && strengthOf(passages) === 0) return [{ passages, rank: 0 }];
    // Text beside a rule may explain it, so a section with a rule is folded block by block, and after plain sections.
    return blocksIn(store, passages, linesOf)
      .filter((block) => heading || memoriesOf(block).length > 0)
      .map((block) => ({ passages: block, rank: strengthOf(block) || (isProse ? 0.5 : 0) }));
  });

  const days = ranked.map(({ passages }) => lastUseOf(store, memoriesOf(passages), lastRead));
  // Entries are mostly added at the end, so one with no date is as old as the one above it.
  let above = days.find((own) => own.written !== undefined)?.written ?? 0;
  const dated = ranked.map((unit, at) => {
    const { written = above, read } = days[at] ?? {};
    above = written;
    return { ...unit, day: read === undefined ? written : Math.max(written, read) + WORTH_OF_A_READ_DAYS };
  });
  return dated
    .sort((a, b) => a.rank - b.rank || a.day - b.day)
    .map(({ passages, rank }) => ({
      passages,
      entries: passages.flatMap((passage) => byPassage.get(passage)?.entry ?? []),
      heading: headingsOver(store, passages[0] as Passage)[0]?.text,
      isStanding: rank >= 1,
      lines: linesOf(passages),
      chars: sumOf(passages, ({ start, end }) => end - start + 1),
    }));
}

/**
 * When the memories were last written and read. In whole days, so that the order in which a checkout wrote the files
 * does not matter.
 */
function lastUseOf(store: Store, memories: Memory[], lastRead: LastRead) {
  const newest = (times: (number | undefined)[]) => {
    const known = times.filter((time) => time !== undefined);
    return known.length > 0 ? Math.floor(Math.max(...known) / DAY_MS) : undefined;
  };
  return {
    written: newest(memories.map((memory) => dateOf(store, memory))),
    read: newest(memories.map(({ file }) => (file ? lastRead(file) : undefined))),
  };
}

/** Keeps a fence, a divider or a comment with what is above it, and a short list with the sentence that leads into it. */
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
    if (first.kind === 'paragraph' && /[:：]$/.test(first.text)) {
      const form = formOf(passages[end]);
      while (form && formOf(passages[end]) === form && end - at <= LONGEST_SECTION_LINES) end++;
      if (linesOf(passages.slice(at, end)) > LONGEST_SECTION_LINES) end = at + 1;
    }
    while (['code', 'divider', 'comment'].includes(passages[end]?.kind ?? '')) end++;
    blocks.push(passages.slice(at, end));
    at = end;
  }
  // `[x][label]` needs its definition in the same file.
  const isDefinition = ({ start, end }: Passage) => /^ {0,3}\[[^\]]+\]:/.test(indexText.slice(start, end));
  const usersOf = groupBy(blocks, ([first]) => first?.links[0]);
  return blocks.filter((block) => {
    const [first] = block as [Passage];
    const user = isDefinition(first)
      ? usersOf.get(first.links[0])?.find(([other]) => !isDefinition(other as Passage))
      : undefined;
    user?.push(...block);
    return !user;
  });
}
