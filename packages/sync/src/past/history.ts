import { fingerprint, groupBy } from '@memfleet/base/files';
import { changesBetween, idOf, type MemoryChange } from '../changes.ts';
import type { Repository } from '../git/repository.ts';
import { canTravel } from '../git/trees.ts';

/** A change, and the sync that recorded it. */
export interface HistoryEvent extends MemoryChange {
  /** The key of its store. */
  key: string;
  time: number;
  /** Undefined for what a transcript shows. */
  machine: string | undefined;
  /** A sync brought this version and was then undone, so the store has an older version. */
  wasUndone?: boolean;
  /** A command took it out on purpose. */
  wasForgotten?: boolean;
  /** No other memory of its store was deleted with it, so the deletion was probably deliberate. */
  wentAlone?: boolean;
}

/** A line of a commit's message. It is a hash, since an entry's words may hold a credential. */
export const forgottenLine = (key: string, memory: MemoryChange): string =>
  `\nforgotten ${fingerprint(`${key}/${idOf(memory)}`)}`;

const RAW = /:(\d+) (\d+) (\w+) (\w+) \w\0([^/\0]+)\/([^\0]+)/g;

/**
 * The history's events in commit order, whatever the machines' clocks said. `filters` are options of `git log`. With
 * `-m`, the events include the versions that merges made or chose.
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
    '--no-abbrev',
    '--no-renames',
    '--no-show-signature',
    '--date-order',
    '--reverse',
  ];
  const log = (
    await repository.git(['log', ...options, ...filters, '--format=%x00%x00%ct %H,%P,%cn%n%B', head])
  ).toString();
  const times = new Map<string, number>();
  const commits = log
    .split(/\0\0(?=\d+ )/)
    .slice(1)
    .map((text) => {
      const [, seconds, id = '', above = '', machine] = /^(\d+) (\w+),([\w ]*),([^\0\n]*)/.exec(text) ?? [];
      const parents = above.split(' ');
      const time = Math.max(Number(seconds) * 1000, ...parents.map((parent) => times.get(parent) ?? 0));
      times.set(id, time);
      const files = [...text.matchAll(RAW)]
        .filter(([, , , , , , name]) => canTravel(name as string))
        .map(([, oldMode, newMode, before, after, key = '', name = '']) => ({
          key,
          name,
          before: oldMode?.startsWith('100') ? before : undefined,
          after: newMode?.startsWith('100') ? after : undefined,
        }));
      return {
        time,
        machine,
        files,
        forgotten: new Set(text.match(/\nforgotten \w+/g)),
        isMerge: parents.length > 1,
      };
    });
  await repository.blobs.load(
    commits.flatMap(({ files }) => files.flatMap(({ before, after }) => [before, after])),
  );
  return commits.flatMap(({ time, machine, files, forgotten, isMerge }) =>
    [...groupBy(files, ({ key }) => key)].flatMap(([key, own]) => {
      const treeOf = (side: 'before' | 'after') =>
        new Map(own.flatMap((file) => (file[side] ? [[file.name, file[side]] as const] : [])));
      // A merge's deletions are skipped: an earlier commit made them, perhaps of a newer version than this parent has.
      const events = changesBetween(treeOf('before'), treeOf('after'), repository.blobs)
        .filter(({ change }) => !isMerge || change !== 'went')
        .map((change) => ({
          ...change,
          key,
          time,
          machine,
          wasForgotten: forgotten.size > 0 && forgotten.has(forgottenLine(key, change)),
        }));
      return withLoneMarked(events);
    }),
  );
}

/** Sets `wentAlone` if there is exactly one deletion. The events must be those of one store at one time. */
export function withLoneMarked(events: HistoryEvent[]): HistoryEvent[] {
  const [only, other] = events.filter(
    ({ change, isReworded, wasForgotten }) => change === 'went' && !isReworded && !wasForgotten,
  );
  return events.map((event) => (event === only && !other ? { ...event, wentAlone: true } : event));
}

export const wasMeant = ({ wasForgotten, wentAlone }: HistoryEvent): boolean =>
  Boolean(wasForgotten || wentAlone);
