import { decode, isInside } from '@memfleet/base/files';
import { type Fleet, type FleetStore, storesOf } from '@memfleet/model';
import { noteFrom, standingFrom } from '@memfleet/model/store';
import { changesBetween, titleOf, wordingOf } from '../changes.ts';
import { changedNames, EMPTY } from '../git/trees.ts';
import { mayHaveSynced } from '../may-have-synced.ts';
import { unseenJournals } from '../reconcile.ts';
import { readDisk } from '../snapshot.ts';
import { readState, syncDirOf } from '../state.ts';
import { syncedStoresOf } from '../stores.ts';
import { repositoryOf } from '../work.ts';
import { goneSinceTranscripts } from './emptied.ts';
import { forgottenIn } from './forgotten.ts';
import { eventsIn, type HistoryEvent, wasMeant, withLoneMarked } from './history.ts';
import { isMissing } from './put-back.ts';
import { lastVersions, memoryIdOf } from './versions.ts';

export const VANISHED_DAYS = 14;

interface Vanished {
  store: Pick<FleetStore, 'dir' | 'name' | 'agents'>;
  memories: { file: string | undefined; title: string; isStanding: boolean }[];
}

const isStanding = ({ file, bytes, entry }: HistoryEvent) =>
  standingFrom({
    file,
    note: bytes && noteFrom(decode(bytes)),
    own: entry ? [wordingOf(entry.text)] : [],
    above: entry?.context.flatMap((text) => (text.startsWith('# ') ? [] : text.replace(/^#+ /, ''))) ?? [],
  }) !== undefined;

const described = (version: HistoryEvent) => ({
  file: version.file,
  title: titleOf(version),
  isStanding: isStanding(version),
});

function vanishedByTranscripts(fleet: Fleet): Vanished[] {
  // What is in the repo has git for its history, and changes with the branch.
  const stores = storesOf(fleet).filter(
    ({ via, dir }) => via && (!isInside(fleet.root, dir) || dir.includes('agent-memory-local')),
  );
  const gone = goneSinceTranscripts(fleet, stores, Date.now() - VANISHED_DAYS * 86_400_000);
  return stores
    .map((store) => ({ store, memories: gone.filter(({ key }) => key === store.dir).map(described) }))
    .filter(({ memories }) => memories.length > 0);
}

/** The memories that vanished recently or since the last sync, apparently by accident, and that are in no store now. */
export async function vanishedIn(fleet: Fleet): Promise<Vanished[]> {
  const state = mayHaveSynced(fleet, fleet.root) ? readState(syncDirOf(fleet)) : undefined;
  if (!state?.head) return vanishedByTranscripts(fleet);
  const repository = repositoryOf(fleet);
  const { blobs } = repository;
  const recorded = await eventsIn(repository, state.head, [
    `--since=${VANISHED_DAYS}.days`,
    '--diff-filter=DM',
  ]);
  const forgotten = new Set(forgottenIn(unseenJournals(repository, state), blobs).map(memoryIdOf));
  const found: Vanished[] = [];
  for (const store of syncedStoresOf(fleet, state)) {
    const { key, dir } = store;
    const base = (await repository.storesAt(state.bases[dir]?.commit)).get(key) ?? EMPTY;
    const disk = readDisk(fleet.files, dir, blobs).tree;
    await blobs.load(changedNames(base, disk).map((name) => base.get(name)));
    const unrecorded = withLoneMarked(
      changesBetween(base, disk, blobs).map((change) => ({
        ...change,
        key,
        time: Date.now(),
        machine: undefined,
        wasForgotten: forgotten.has(memoryIdOf({ ...change, key: dir })),
      })),
    );
    const memories = lastVersions([...recorded.filter((event) => event.key === key), ...unrecorded])
      .filter((version) => version.change === 'went' && !wasMeant(version) && isMissing(fleet, dir, version))
      .map(described);
    if (memories.length > 0) found.push({ store, memories });
  }
  return found;
}
