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
  const root = through === 'key' ? twinOn(fleet, dir, user) : strangerOn(fleet, dir);
  return root ? { root, through } : undefined;
}

function twinOn(fleet: Fleet, dir: string, user: Agent): string | undefined {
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

/** A clone shares its original's stores on purpose, and a repo that is not here may be this one before a move. */
function strangerOn(fleet: Fleet, dir: string): string | undefined {
  const { files } = fleet;
  const owner = readRecord(files, dir)?.owner;
  // A root keeps whatever store it had, and a user may give all their projects one.
  const root = owner?.place === ROOT_PLACE ? undefined : recordedRootOf(fleet, dir);
  if (!root || !isDir(files, root) || isSameDir(files, root, mainRootOf(fleet))) return undefined;
  const commit = owner?.fleet ?? firstCommitOf(fleet, root);
  return commit && mayHaveCommit(fleet, fleet.root, commit) ? undefined : root;
}
