import { join } from 'node:path';
import { lineEndingOf, readExactText, withLineEnding } from '@memfleet/base/files';
import { joinPassages, readVisible } from '@memfleet/base/markdown';
import { INDEX_NAME, INDEX_REMINDER } from '../../claude-code/index.ts';
import { capIndex, shareOfCap } from '../index-cap.ts';
import { indexWithout, prepended } from '../index-text.ts';
import { isUnsortedLine, SET_ASIDE_NAME } from '../listing.ts';
import { type Entry, type Memory, readStore } from '../read.ts';
import { openStore, type Writer } from '../writer.ts';
import { withPassagesAdded } from './add-passages.ts';
import { entriesOf, foldHeader, lineForFold, ownLinesFor, readFolds } from './folds.ts';
import { layOut, topicOfFold } from './layout.ts';
import { topicsOf } from './topics.ts';
import { type LastUse, RANKS, unitsInOrder } from './units.ts';

export interface FoldOptions {
  /** How full an index must be, as a fraction of its cap, before it is folded. */
  from: number;
  /** A subagent's index loads with its comments and frontmatter. */
  loadsRaw: boolean;
  lastUse: LastUse;
}

export interface Folded {
  entries: Entry[];
  standing: Entry[];
  /** The files that the entries were folded into. */
  files: string[];
}

/** Folding aims at this fraction of the cap. That leaves 40 lines, or 5,000 chars, before the client asks for room. */
const ROOMY = 0.6;

export const fullnessOf = (indexText: string, { loadsRaw }: Pick<FoldOptions, 'loadsRaw'>): number =>
  shareOfCap(capIndex(loadsRaw ? indexText.trim() : readVisible(indexText)));

/**
 * Makes room in a full index by moving entries to folds, each linked by one line. Standing entries move only if the
 * index would otherwise still be full, and as few rules move as possible.
 */
export function foldIndex(writer: Writer, dir: string, options: FoldOptions): Folded {
  const path = join(dir, INDEX_NAME);
  const none = { entries: [], standing: [], files: [] };
  if (fullnessOf(readExactText(writer.files, path) ?? '', options) < options.from) return none;
  const index = readStore(writer.files, dir);
  const folds = readFolds(index);
  const signposts = new Set([SET_ASIDE_NAME, ...folds.map(({ indexName }) => indexName)]);
  // Lines that lead to other lists of entries are never folded: those entries would then be two links away.
  const isSignpost = ({ id, entries }: Memory) =>
    signposts.has(id) || entries.some(({ text }) => isUnsortedLine(text));
  const units = unitsInOrder(index, isSignpost, options.lastUse);
  const topics = topicsOf(units, folds.map(topicOfFold));

  const folding = (count: number) => {
    const additions = layOut(index, folds, units.slice(0, count), topics);
    const isListed = (file: string) => index.memories.find(({ id }) => id === file)?.isIndexed;
    const listed = additions.filter(({ file }) => !isListed(file) || ownLinesFor(index, file).length > 0);
    const lines = listed.map(({ name, file, existing, units: own }) =>
      lineForFold(name, file, [
        ...(existing ? [{ from: existing, entries: entriesOf(existing) }] : []),
        { from: index, entries: own.flatMap(({ entries }) => entries) },
      ]),
    );
    const leaving = [
      ...units.slice(0, count).flatMap(({ passages }) => passages.map((passage) => ({ passage }))),
      ...listed.flatMap(({ file }) => ownLinesFor(index, file)),
    ];
    return { additions, text: prepended(indexWithout(index, leaving), lines) };
  };
  const isBelow = (share: number) => (count: number) => fullnessOf(folding(count).text, options) < share;
  const upTo = (last: number) => units.filter(({ rank }) => rank <= last).length;
  const [plain, feedback] = [upTo(RANKS.nearRule), upTo(RANKS.feedback)];
  const aimingAt = (share: number) => isBelow((options.from * share) / INDEX_REMINDER.from);
  const count = isBelow(options.from)(plain)
    ? fewest(0, plain, aimingAt(ROOMY))
    : isBelow(options.from)(feedback)
      ? fewest(plain, feedback, aimingAt(INDEX_REMINDER.to))
      : fewest(feedback, units.length, isBelow(options.from));
  const { additions, text } = folding(count);
  if (additions.length === 0) return none;

  openStore(writer, dir);
  const ending = lineEndingOf(index.indexText);
  for (const { file, name, existing, units: own } of additions) {
    const passages = own.flatMap((unit) => unit.passages);
    const content = existing
      ? withPassagesAdded(existing, [{ from: index, passages }], 'end')
      : withLineEnding(foldHeader(name), ending) +
        joinPassages(index.indexText, index.passages, passages) +
        ending;
    writer.write(join(dir, file), content, { mode: writer.files.stat(path)?.mode, private: true });
  }
  writer.write(path, text);
  const folded = units.slice(0, count);
  return {
    entries: folded.flatMap(({ entries }) => entries),
    standing: folded.flatMap(({ entries, isStanding }) => (isStanding ? entries : [])),
    files: additions.map(({ file }) => file),
  };
}

/** A binary search for the least count above `tooFew` that is enough. Gives `most` if none is. */
function fewest(tooFew: number, most: number, isEnough: (count: number) => boolean): number {
  if (most - tooFew <= 1) return most;
  const middle = (tooFew + most) >> 1;
  return isEnough(middle) ? fewest(tooFew, middle, isEnough) : fewest(middle, most, isEnough);
}
