import { groupBy } from '@memfleet/base/files';
import type { Agent } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { type Memory, withoutPin } from '@memfleet/model/store';
import type { FileWrite } from '@memfleet/model/transcripts';

/** The calls that wrote a memory. */
export interface Authorship<Writer = Agent> {
  ofFile(memory: Memory): FileWrite<Writer>[];
  ofEntries(memory: Memory): FileWrite<Writer>[];
  /** The calls that wrote an entry's earlier wordings, and whether the first wording's writer is unknown. */
  beforeCorrections(memory: Memory): { writes: FileWrite<Writer>[]; isFirstUnknown: boolean };
  /** The earlier wordings of an entry that is one line. */
  formerLinesOf(memory: Memory): string[];
}

const linesOf = (text: string) =>
  new Set(
    withoutPin(text)
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => /[\p{L}\p{N}]/u.test(line)),
  );

type Edit = Pick<FileWrite<unknown>, 'before' | 'after'>;

/** The new line and the old one, if a call has replaced just one. */
function replacementsBy({ before = '', after }: Edit): [string, string][] {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const [gone, added] = [
    [...old].filter((line) => !fresh.has(line)),
    [...fresh].filter((line) => !old.has(line)),
  ];
  return gone.length === 1 && added.length === 1 ? [[added[0] as string, gone[0] as string]] : [];
}

export const isCorrection = (write: Edit): boolean => replacementsBy(write).length > 0;

export function authorshipOf<Writer>(writes: FileWrite<Writer>[]): Authorship<Writer> {
  const byFile = groupBy(writes, ({ file }) => file);
  const byLine = writersOfLines(writes.filter(({ file, tool }) => file === INDEX_NAME || tool === 'Edit'));
  const replaced = new Map(writes.flatMap(replacementsBy));
  const wordingsBefore = (line: string) => {
    const lines = new Set([line]);
    for (const one of lines) lines.add(replaced.get(one) ?? one);
    return [...lines].slice(1);
  };
  const earlierOf = ({ entries }: Memory) =>
    entries.flatMap(({ text }) => wordingsBefore(withoutPin(text).trim()));
  return {
    formerLinesOf: (memory) => (memory.file ? [] : earlierOf(memory)),
    beforeCorrections(memory) {
      const writes = earlierOf(memory).map((line) => byLine.get(line) ?? []);
      return { writes: writes.flat(), isFirstUnknown: writes.at(-1)?.length === 0 };
    },
    ofFile({ file = '' }) {
      const own = byFile.get(file) ?? [];
      // Calls before the last creation were for an earlier file of the same name.
      return own.slice(
        Math.max(
          0,
          own.findLastIndex(({ created }) => created),
        ),
      );
    },
    ofEntries: ({ entries }) =>
      entries.flatMap(({ text }) => {
        const [first = [], ...rest] = [...linesOf(text)].map((line) => byLine.get(line) ?? []);
        // The writer of a sub-item counts only if the writer of the item's first line is known too.
        return first.length > 0 ? [...first, ...rest.flat()] : [];
      }),
  };
}

/** An agent that rewrites the index, or moves a line in it, repeats other agents' lines without writing them. */
function writersOfLines<Writer>(writes: FileWrite<Writer>[]): Map<string, FileWrite<Writer>[]> {
  const writers = new Map<string, FileWrite<Writer>[]>();
  const seen = new Set<string>();
  const removed = new Set<string>();
  let hasSeenWholeFile = false;
  for (const write of writes) {
    const [before, after] = [linesOf(write.before ?? ''), linesOf(write.after)];
    const isBlindRewrite = write.created === false && write.before === undefined;
    const isNew = (line: string) =>
      !before.has(line) && !removed.has(line) && (write.before !== undefined || !seen.has(line));
    const added = isBlindRewrite && !hasSeenWholeFile ? [] : [...after].filter(isNew);
    for (const line of added) writers.set(line, [...(writers.get(line) ?? []), write]);
    for (const line of before) if (!after.has(line)) removed.add(line);
    for (const line of [...before, ...after]) seen.add(line);
    hasSeenWholeFile ||= write.tool === 'Write';
  }
  return writers;
}
