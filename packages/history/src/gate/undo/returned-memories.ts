// The undo of a move puts memories back in the store that they came from. That store may have other readers by now.
import { basename } from 'node:path';
import { isInside, unique } from '@memfleet/base/files';
import { type Agent, contextOf, type Fleet, keyOfStore, storeOf } from '@memfleet/model';
import { MEMORY_MOVED, readRecord } from '@memfleet/model/store';
import { storeNamedIn } from '../../log/named-store.ts';
import type { Journal } from '../../plan/index.ts';
import { type Effect, inWords, orphansOf } from '../effect.ts';
import { holdingsOf } from '../holdings.ts';
import { isDelivered, reaches } from '../readers.ts';
import type { Harm } from './harm.ts';

export function harmsOfReturn(effect: Effect, journal: Journal): Harm[] {
  const moves = journal.operations?.filter(({ kind }) => kind === MEMORY_MOVED) ?? [];
  const { files, root } = effect.before;
  const sources = unique(moves.map(({ path }) => path));
  return [
    ...sources.flatMap((store) => returnedToNobody(effect, store)),
    ...sources.flatMap((store) => returnedBehind(effect, store, journal)),
    ...unique(moves.flatMap(({ details }) => details?.to ?? []))
      // git takes a store in the repo away, and the undo is then the way to get its memories back.
      .filter((store) => !isInside(root, store) && !files.stat(store))
      .map((store) => ({
        store,
        words:
          'the store that got these memories is gone, as after a backup is put back, so their owners may be unknown',
      })),
  ];
}

/** No agent loads the store any more, as after git has taken a split out of the settings. */
function returnedToNobody(effect: Effect, store: string): Harm[] {
  if (isDelivered(effect.after, store)) return [];
  const { held } = holdingsOf(effect.after.files, store, 'hook');
  const lost = orphansOf(effect).filter(({ key }) => held.has(key));
  const words = `no agent loads this store now, and the undo would put back in it ${inWords(lost)}`;
  return lost[0]
    ? [{ store, words, cure: 'Run `memfleet split` first and then undo this change by its number' }]
    : [];
}

/** An agent has left the store since the move. The memories may be its own, and would stay behind. */
function returnedBehind({ before, after, readers }: Effect, store: string, journal: Journal): Harm[] {
  const { held } = holdingsOf(before.files, store, 'hook');
  const returned = [...holdingsOf(after.files, store, 'hook').reached].flatMap(([key, title]) =>
    held.has(key) ? [] : { key, title, store },
  );
  return readers.flatMap(({ now }) => {
    const missed = now.subagent ? [] : returned.filter(({ key }) => !reaches(now, key));
    return missed[0] && hasLeftSince(after, now.agent, store, journal)
      ? {
          store,
          words: `${now.name} has left this store since, and the undo would put back in it ${inWords(missed)}`,
          cure: 'Give them to their owner with `memfleet memory move`',
        }
      : [];
  });
}

function hasLeftSince(fleet: Fleet, agent: Agent, store: string, { changes, time }: Journal): boolean {
  const own = storeOf(fleet, agent);
  if (own === store) return false;
  const settings = contextOf(fleet, agent).memory.setting?.file?.path;
  const written = changes.find(({ path }) => path === settings)?.after;
  if (written) {
    const named = storeNamedIn(written.bytes);
    return named ? basename(named) === basename(store) : keyOfStore(store) !== undefined;
  }
  const madeAt = fleet.files.stat(own)?.birthtimeMs ?? 0;
  return madeAt > Date.parse(time) && Boolean(readRecord(fleet.files, own)?.sources.has(store));
}
