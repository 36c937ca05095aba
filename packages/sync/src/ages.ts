import { decode } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { pathInStore } from '@memfleet/model/store';
import type { Repository } from './git/repository.ts';
import { changedNames, EMPTY, type Stores, type StoreTree } from './git/trees.ts';
import type { SyncedStore } from './stores.ts';

// The client tells a memory's age from its file's time, which git does not keep. So a commit's message has a line for
// each file that it records: the time in seconds, and the path.

export const agesFor = (
  { files }: Fleet,
  locals: { store: SyncedStore; disk: StoreTree }[],
  before: Stores,
  after: Stores,
): string =>
  locals
    .flatMap(({ store: { key, dir }, disk }) => {
      const tree = after.get(key) ?? EMPTY;
      return changedNames(before.get(key) ?? EMPTY, tree).flatMap((name) => {
        const time =
          tree.has(name) && tree.get(name) === disk.get(name) && files.stat(pathInStore(dir, name))?.mtimeMs;
        return time ? `\n${Math.floor(time / 1000)} ${key}/${name}` : [];
      });
    })
    .join('');

/** When a version of a file was written. Undefined for a version that a merge made. */
export type AgeOf = (key: string, name: string, id: string | undefined) => number | undefined;

export async function agesIn(repository: Repository, commits: (string | undefined)[]): Promise<AgeOf> {
  const options = [
    '--raw',
    '-z',
    '--root',
    '--no-merges',
    '--no-abbrev',
    '--no-renames',
    '--no-show-signature',
  ];
  const tips = commits.filter((commit) => commit !== undefined);
  const log =
    tips.length > 0
      ? await repository.text([
          'log',
          ...options,
          '--topo-order',
          '--reverse',
          '--format=%x00%x00%ct%n%B',
          ...tips,
        ])
      : '';
  const ages = new Map<string, { written?: number; recorded: number }>();
  for (const commit of log.split(/\0\0(?=\d+\n)/).slice(1)) {
    const message = commit.split('\0', 1)[0] as string;
    const written = new Map(
      [...message.matchAll(/^(\d+) (.+)$/gm)].map(([, time, path]) => [path, Number(time) * 1000]),
    );
    for (const [, id, path] of commit.matchAll(/ (\w{40,}) [AM]\0([^\0]+)/g))
      ages.set(`${path} ${id}`, {
        written: written.get(path),
        recorded: Number.parseInt(message, 10) * 1000,
      });
  }
  return (key, name, id) => {
    const known = ages.get(`${key}/${name} ${id}`);
    const stated = () =>
      /^ *modified: *["']?([\w:.+-]+)/m.exec(
        decode(repository.blobs.bytes(id)?.subarray(0, 2_000) ?? new Uint8Array()),
      )?.[1];
    return known && Math.min(Date.now(), known.written ?? (Date.parse(stated() ?? '') || known.recorded));
  };
}
