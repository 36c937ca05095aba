import { join } from 'node:path';
import {
  diskView,
  listOf,
  MemfleetError,
  parseStored,
  readText,
  unlessUnreadable,
} from '@memfleet/base/files';
import { makeDir } from '@memfleet/history/plan';
import type { Environment, Fleet } from '@memfleet/model';
import * as z from 'zod/mini';
import { readState, syncDirOf, writePrivate } from './state.ts';
import { syncedStoresOf } from './stores.ts';

const FORMAT = {
  name: "record of this machine's remote",
  version: 1,
  whenDamaged: 'Delete it, and run `memfleet sync --all-projects` with --remote.',
  // Keyed by config dir, so that a work account and a private account can have different remotes.
  schema: z.object({ version: z.literal(1), remotes: z.record(z.string(), z.string()) }),
};

const fileOf = ({ stateDir }: Environment) => join(stateDir, 'machine.json');

function remotesOn(environment: Environment): Record<string, string> {
  const text = readText(diskView(), fileOf(environment));
  return text === undefined ? {} : parseStored(FORMAT, fileOf(environment), text).remotes;
}

/** The remote of each project that has none of its own. */
export const machineRemoteOf = (environment: Environment): string | undefined =>
  remotesOn(environment)[environment.configDir];

/** The remote that a project has synced with, unless that is the machine's. */
export function ownRemoteOf(site: Pick<Fleet, 'root' | 'environment'>): string | undefined {
  const url = unlessUnreadable(() => readState(syncDirOf(site)))?.remote?.url;
  return url === machineRemoteOf(site.environment) ? undefined : url;
}

export function rememberMachineRemote(environment: Environment, url: string): void {
  const remotes = { ...remotesOn(environment), [environment.configDir]: url };
  makeDir(environment.stateDir, 0o700);
  writePrivate(fileOf(environment), { version: FORMAT.version, remotes });
}

/** A store that two projects use would carry the memories of each into the other's branch, and to its other machines. */
export function assertKeptApart(fleet: Fleet, branch: string): void {
  const { stateDir } = fleet.environment;
  if (readState(syncDirOf(fleet)).remote) return;
  const own = syncedStoresOf(fleet, {}).map(({ dir }) => dir);
  for (const { name } of diskView().list(stateDir)) {
    const other = unlessUnreadable(() => readState(join(stateDir, name, 'sync')));
    const syncedTwice = own.filter((dir) => other?.bases[dir]);
    if (other?.remote && other.remote.branch !== branch && syncedTwice.length > 0)
      throw new MemfleetError(
        `${listOf(syncedTwice)} is synced already, with the fleet ${other.remote.branch}`,
        {
          code: 'needs-answer',
          nextStep: `Give this project a store of its own. If that fleet is this project's, add --fleet ${other.remote.branch}.`,
        },
      );
  }
}
