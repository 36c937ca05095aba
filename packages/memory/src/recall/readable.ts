import { truePath } from '@memfleet/base/files';
import { type Agent, assertOnlyMemories, contextOf, type Fleet, storesIn } from '@memfleet/model';
import { loadedLines } from '../describe.ts';
import { foldersOf } from '../stores.ts';
import type { Folder } from './folders.ts';

/** The folders that a main thread may recall from. A subagent's store counts only if it is the thread's role. */
export function readableBy(fleet: Fleet, agent: Agent): Folder[] {
  const context = contextOf(fleet, agent);
  const ofRole = context.role?.memoryDir && truePath(fleet.files, context.role.memoryDir);
  return storesIn([context])
    .filter(
      ({ via, kind, dir }) =>
        via && (kind !== 'subagent' || dir === ofRole) && assertOnlyMemories(fleet, dir),
    )
    .filter(({ kind, via }) => kind !== 'agent' || via === 'hook' || !context.memory.blockedBecause)
    .flatMap((store) =>
      foldersOf(fleet, store).map((dir): Folder => {
        if (dir !== store.dir) return { dir, loads: [] };
        if (store.via === 'hook') return { dir, loads: [...loadedLines(fleet, store)] };
        return { dir, loads: store.kind === 'subagent' ? 'raw' : 'capped' };
      }),
    );
}
