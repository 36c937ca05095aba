import { join } from 'node:path';
import type { MemfleetError } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { GitOptions } from './git/options.ts';
import { Repository } from './git/repository.ts';
import { gitAt } from './git/run.ts';
import type { Reconciled } from './reconcile.ts';
import type { Remote } from './remote.ts';
import { type SyncState, syncDirOf } from './state.ts';

/** What a sync does about credentials that the history has already. */
interface Purge {
  /** How many versions of files have a credential. */
  versions: number;
  /** Their paths in the history, where a commit still leads to them. */
  paths: string[];
  /** The remote's newest commit, if its branch is to be replaced. */
  oldTip?: string;
  isAsked: boolean;
}

/** The part of a sync's plan that only `applySync` reads. */
export interface SyncWork extends Reconciled {
  fleet: Fleet;
  repository: Repository;
  state: SyncState;
  remote?: Remote;
  tip?: string;
  newSigns?: string[];
  purge?: Purge;
  error?: MemfleetError;
  skipped: Map<string, string[]>;
}

export function repositoryOf(fleet: Pick<Fleet, 'root' | 'environment'>, options?: GitOptions): Repository {
  const dir = join(syncDirOf(fleet), 'history.git');
  return new Repository(dir, gitAt(fleet, dir, options));
}
