import { join } from 'node:path';
import { decode, excerpt, groupBy, listOf, MemfleetError, plural } from '@memfleet/base/files';
import { findSecretsInEach } from '@memfleet/base/secrets';
import { Draft, type Plan } from '@memfleet/history/plan';
import { chosenStores, makeRoomIn, type StoreChoice } from '@memfleet/memory';
import { type Fleet, showPath } from '@memfleet/model';
import { mayBeCommitted } from '@memfleet/model/store';
import { titleOf } from '../changes.ts';
import { journalsBeside } from '../reconcile.ts';
import { readState, syncDirOf } from '../state.ts';
import { privateStoresOf } from '../stores.ts';
import { repositoryOf } from '../work.ts';
import { forgottenInStoresOfToday } from './forgotten.ts';
import { eventsInTranscripts } from './from-transcripts.ts';
import { eventsIn, type HistoryEvent, wasMeant } from './history.ts';
import { hasVersion, isMissing, putBack, underLostLead } from './put-back.ts';
import { withUndone } from './undone.ts';
import { lastVersions, leadsNamedBy, matching, memoryIdOf } from './versions.ts';

export interface RestoreOptions extends StoreChoice {
  /**
   * Restores each memory as it was at this time, and replaces the present one. Without it, only missing memories are
   * restored.
   */
  at?: Date;
}

export interface RestorePlan extends Plan {
  restored: {
    store: string;
    file: string | null;
    title: string;
    from: 'history' | 'transcript' | 'journal';
    time: string;
  }[];
}

const sourceOf = ({ wasForgotten }: HistoryEvent) =>
  wasForgotten ? ('journal' as const) : ('transcript' as const);

/** Brings memories back with their index lines, from the journal that forgot them, from sync's history or from a transcript. */
export async function planRestore(
  fleet: Fleet,
  glob: string,
  options: RestoreOptions = {},
): Promise<RestorePlan> {
  const { at } = options;
  const stores = chosenStores(fleet, options);
  const repository = repositoryOf(fleet);
  const dirs = new Map(privateStoresOf(fleet).map(({ key, dir }) => [key, dir]));
  const syncDir = syncDirOf(fleet);
  const state = readState(syncDir);
  const recorded = (await eventsIn(repository, state.head, ['-m'])).map((event) => ({
    ...event,
    key: dirs.get(event.key) ?? '',
  }));
  // The history's times come from several machines' clocks. So transcripts are ordered against the last sync, by this
  // machine's clock.
  const syncedAt = fleet.files.stat(join(syncDir, 'state.json'))?.mtimeMs ?? 0;
  const seen = eventsInTranscripts(fleet, stores, repository.blobs).sort((a, b) => a.time - b.time);
  const others = [
    ...seen.filter(({ time }) => time < syncedAt),
    ...recorded,
    ...seen.filter(({ time }) => time >= syncedAt),
  ];
  // The journal that forgot a memory has its last text, unless the memory was written again later.
  const written = new Map(
    others.flatMap((one) => (one.change === 'went' ? [] : [[memoryIdOf(one), one.time] as const])),
  );
  const forgotten = forgottenInStoresOfToday(fleet, journalsBeside(repository), repository.blobs).filter(
    (one) => one.time >= (written.get(memoryIdOf(one)) ?? 0),
  );
  const events = [...others, ...forgotten]
    .filter(({ key, time }) => stores.some(({ dir }) => dir === key) && time <= (at?.getTime() ?? time))
    .sort((a, b) => (at ? a.time - b.time : 0));
  const known = await withUndone(
    fleet,
    repository,
    at ? { ...state, bases: {} } : state,
    lastVersions(matching(events, glob)),
  );
  if (known.length === 0)
    throw new MemfleetError(
      `no journal, history or transcript has a memory that matches "${glob}"${at ? ' from before that time' : ''}`,
      {
        code: 'not-found',
        nextStep: '`memfleet memory log` shows the history, which `memfleet sync` records.',
      },
    );

  // With a date, memories that were already deleted then are restored only if nothing else matches.
  const alive = known.filter(({ change }) => change !== 'went');
  const isAbsent = (one: HistoryEvent) =>
    at ? !hasVersion(fleet, one.key, one) : one.wasUndone || isMissing(fleet, one.key, one);
  const absent = (at && alive.length > 0 ? alive : known).flatMap((version) =>
    isAbsent(version) ? version : underLostLead(fleet, version, leadsNamedBy(glob, version)),
  );
  const draft = new Draft(fleet.files, fleet.root);
  // With `*`, restore only what was lost by accident, if anything was, and leave deliberate deletions alone.
  const meant = glob === '*' && !at && !absent.every(wasMeant) ? absent.filter(wasMeant) : [];
  const wanted = absent.filter((version) => !meant.includes(version));
  if (meant.length > 0)
    draft.note(
      `What was deleted on purpose stays deleted: ${listOf(
        meant.map((one) => `"${excerpt(titleOf(one), 50)}"`),
        3,
      )}. A narrower glob brings it back.`,
    );
  const byDir = groupBy(wanted, ({ key }) => key);
  const restored = stores.flatMap((store) => {
    const own = byDir.get(store.dir) ?? [];
    if (own.length === 0) return [];
    const texts = own.map(({ bytes, entry }) => `${bytes ? decode(bytes) : ''}\n${entry?.text ?? ''}`);
    if (findSecretsInEach(texts).some(({ length }) => length > 0) && mayBeCommitted(fleet, store.dir))
      draft.warn(`This puts a credential back in ${showPath(fleet, store.dir)}, which is in the repo.`, {
        exposes: [store.dir],
      });
    putBack(draft, fleet, store.dir, own, at !== undefined);
    draft.say(`Bring back ${plural(own.length, 'memory', 'memories')} of ${store.name}.`, {
      gives: [store.dir],
      drops: at || own.some(({ wasUndone }) => wasUndone) ? [store.dir] : [],
    });
    makeRoomIn(draft, fleet, store);
    return own.map((version) => ({
      store: store.name,
      file: version.file ?? null,
      title: titleOf(version),
      from: version.machine === undefined ? sourceOf(version) : ('history' as const),
      time: new Date(version.time).toISOString(),
    }));
  });
  return { ...draft.finish(), restored };
}
