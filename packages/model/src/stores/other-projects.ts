import { dirname } from 'node:path';
import { projectKey } from '@memfleet/client';
import { isDir, isSameDir } from '@memfleet/files';
import { firstCommitOf, mayHaveCommit, projectDirOf } from '@memfleet/git';
import { readRecord } from '@memfleet/store';
import { sessionsStartedIn } from '@memfleet/transcripts';
import type { Agent, Fleet } from '../fleet/types.ts';
import { dirsWithKey, keyOfStore } from './default-stores.ts';
import { mainRootOf, ROOT_PLACE, recordedRootOf, storeOf } from './identity.ts';

/** A project outside the fleet that uses one of its stores too. */
export interface OtherProject {
  root: string;
  /** `key`: the client gives both paths one store. `setting`: the store was made for an agent of that project. */
  through: 'key' | 'setting';
}

/** `user` is any agent that uses the store. */
export function otherProjectOn(fleet: Fleet, dir: string, user: Agent): OtherProject | undefined {
  const through = keyOfStore(dir) ? 'key' : 'setting';
  const root = through === 'key' ? projectWithSameKey(fleet, dir, user) : projectOnRecord(fleet, dir);
  return root ? { root, through } : undefined;
}

function projectWithSameKey(fleet: Fleet, dir: string, user: Agent): string | undefined {
  const { files } = fleet;
  const own = projectDirOf(files, user.dir);
  if (!files.stat(dirname(dir))) return undefined;
  return dirsWithKey(files, projectKey(own)).find((root) => {
    const twin = { ...user, dir: root, settingsFile: undefined };
    return (
      !isSameDir(files, root, own) && storeOf(fleet, twin) === dir && sessionsStartedIn(fleet, twin).size > 0
    );
  });
}

/**
 * The other project that a store was made for. A clone does not count, since it shares stores on purpose. Nor does a
 * path that is gone, which may be this repo before a move.
 */
function projectOnRecord(fleet: Fleet, dir: string): string | undefined {
  const { files } = fleet;
  const owner = readRecord(files, dir)?.owner;
  // A root agent's store is not checked, because a user may give all their projects the same one.
  const root = owner?.place === ROOT_PLACE ? undefined : recordedRootOf(fleet, dir);
  if (!root || !isDir(files, root) || isSameDir(files, root, mainRootOf(fleet))) return undefined;
  const commit = owner?.fleet ?? firstCommitOf(fleet, root);
  return commit && mayHaveCommit(fleet, fleet.root, commit) ? undefined : root;
}
