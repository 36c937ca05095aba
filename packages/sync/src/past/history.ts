import { groupBy } from '@memfleet/files';
import { changesBetween, type MemoryChange } from '../changes.ts';
import type { Repository } from '../git/repository.ts';
import { canTravel } from '../git/trees.ts';

/** A change, and the sync that recorded it. */
export interface HistoryEvent extends MemoryChange {
  /** The key of its store. */
  key: string;
  time: number;
  /** Undefined for what a transcript shows. */
  machine: string | undefined;
}

const RAW = /:(\d+) (\d+) (\w+) (\w+) \w\0([^/\0]+)\/([^\0]+)/g;

/**
 * The history's events, oldest first. `filters` are options of `git log`. Merge commits are skipped, since each change
 * is also in one of their parents.
 */
export async function eventsIn(
  repository: Repository,
  head: string | undefined,
  filters: string[] = [],
): Promise<HistoryEvent[]> {
  if (!head) return [];
  const options = [
    '--raw',
    '-z',
    '--root',
    '--no-merges',
    '--no-abbrev',
    '--no-renames',
    '--no-show-signature',
    '--date-order',
    '--reverse',
  ];
  const log = (
    await repository.git(['log', ...options, ...filters, '--format=%x00%x00%ct %cn', head])
  ).toString();
  const commits = log
    .split(/\0\0(?=\d+ )/)
    .slice(1)
    .map((text) => {
      const [, seconds, machine] = /^(\d+) ([^\0\n]*)/.exec(text) ?? [];
      const files = [...text.matchAll(RAW)]
        .filter(([, , , , , , name]) => canTravel(name as string))
        .map(([, oldMode, newMode, before, after, key = '', name = '']) => ({
          key,
          name,
          before: oldMode?.startsWith('100') ? before : undefined,
          after: newMode?.startsWith('100') ? after : undefined,
        }));
      return { time: Number(seconds) * 1000, machine, files };
    });
  await repository.blobs.load(
    commits.flatMap(({ files }) => files.flatMap(({ before, after }) => [before, after])),
  );
  return commits.flatMap(({ time, machine, files }) =>
    [...groupBy(files, ({ key }) => key)].flatMap(([key, own]) => {
      const treeOf = (side: 'before' | 'after') =>
        new Map(own.flatMap((file) => (file[side] ? [[file.name, file[side]] as const] : [])));
      return changesBetween(treeOf('before'), treeOf('after'), repository.blobs).map((change) => ({
        ...change,
        key,
        time,
        machine,
      }));
    }),
  );
}
