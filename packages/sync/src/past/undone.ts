import { sameBytes } from '@memfleet/history/plan';
import type { Fleet } from '@memfleet/model';
import { pathInStore } from '@memfleet/model/store';
import { changesBetween } from '../changes.ts';
import type { Repository } from '../git/repository.ts';
import { changedNames, EMPTY } from '../git/trees.ts';
import type { SyncState } from '../state.ts';
import type { HistoryEvent } from './history.ts';
import { memoryIdOf } from './versions.ts';

/**
 * Marks the last versions that are newer than their store's base, as an undone sync leaves them. Such a memory is not
 * missing, yet the store lacks its correction. An event's key is its store's directory.
 */
export async function withUndone(
  { files }: Fleet,
  repository: Repository,
  { head, bases }: SyncState,
  versions: HistoryEvent[],
): Promise<HistoryEvent[]> {
  const { blobs } = repository;
  const undone = new Map<string, Partial<HistoryEvent>>();
  for (const [dir, { key, commit }] of Object.entries(bases)) {
    const base = (await repository.storesAt(commit)).get(key) ?? EMPTY;
    const newest = (await repository.storesAt(head)).get(key) ?? EMPTY;
    await blobs.load(changedNames(base, newest).flatMap((name) => [base.get(name), newest.get(name)]));
    for (const own of changesBetween(base, newest, blobs).filter(({ change }) => change === 'changed')) {
      const { file = '', bytes, former } = own;
      if (!bytes || sameBytes(files.read(pathInStore(dir, file)), blobs.bytes(base.get(file))))
        undone.set(memoryIdOf({ ...own, key: dir }), { wasUndone: true, former, bytes });
    }
  }
  return versions.map((version) => ({
    ...version,
    former: undefined,
    ...undone.get(memoryIdOf(version)),
  }));
}
