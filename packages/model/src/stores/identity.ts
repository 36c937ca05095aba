import { basename, dirname, join, relative } from 'node:path';
import {
  abbreviateHome,
  fingerprint,
  foldName,
  isDir,
  memoizeWeakly,
  portablePath,
  truePath,
  unique,
} from '@memfleet/files';
import { firstCommitOf, projectDirOf } from '@memfleet/git';
import { RECORD_NAME, readRecord, type StoreOwner } from '@memfleet/store';
import { lastUseBelow } from '@memfleet/transcripts';
import { contextOf } from '../context/context.ts';
import { showPath } from '../fleet/load.ts';
import type { Agent, Fleet } from '../fleet/types.ts';
import { dirsWithKey, keyOfStore } from './default-stores.ts';

export const ROOT_PLACE = '.';

/** The store that an agent uses, in the one spelling by which stores are compared. */
export const storeOf = (fleet: Fleet, agent: Agent): string =>
  truePath(fleet.files, contextOf(fleet, agent).memory.dir);

/** The fleet's root in the main checkout, which all its worktrees share. */
export const mainRootOf = ({ files, root }: Pick<Fleet, 'files' | 'root'>): string =>
  truePath(files, projectDirOf(files, root));

/**
 * An agent's place: a text that says how it is started, such as `agents/a` or `. with .claude/settings.a.json`. It is
 * the same in every checkout, and does not depend on the agent's name.
 */
export function placeOf(fleet: Fleet, agent: Agent): string {
  const { dir, configDir, settingsFile } = agent;
  return [
    portablePath(fleet.root, dir) || ROOT_PLACE,
    ...(configDir === fleet.environment.configDir ? [] : ['in', showPath(fleet, configDir)]),
    ...(settingsFile ? ['with', showPath(fleet, settingsFile)] : []),
  ].join(' ');
}

/**
 * The birth time and inode of the agent's directory. They come from the main checkout, since a worktree's directories
 * are all new.
 */
export function dirIdentityOf(fleet: Fleet, agent: Agent): { born: number; inode: number | undefined } {
  const { files, root } = fleet;
  const own = ownDirOf(fleet, agent);
  const stat = files.stat(join(mainRootOf(fleet), relative(root, own))) ?? files.stat(own);
  // Agents that are told apart by a settings file share their directory.
  return { born: stat?.birthtimeMs ?? 0, inode: agent.settingsFile ? undefined : stat?.inode };
}

/** When memfleet last wrote a store's record. */
export const recordedAt = ({ files }: Fleet, dir: string): number | undefined =>
  files.stat(join(dir, RECORD_NAME))?.mtimeMs;

/**
 * The root of the repo that a store was made for. A record of format 1 has no root, so it is worked out from the
 * default store that the memories came from.
 */
export function recordedRootOf(fleet: Fleet, dir: string): string | undefined {
  const { owner, sources } = readRecord(fleet.files, dir) ?? {};
  const key = owner ? undefined : keyOfStore([...(sources?.keys() ?? [])][0] ?? '');
  if (!key) return owner?.root;
  const dirs = dirsWithKey(fleet.files, key);
  return dirs.find((one) => one === mainRootOf(fleet)) ?? dirs[0];
}

/** Whether a store was made for this very agent, and not for an earlier one of its name or one that it was copied from. */
export function wasMadeFor(fleet: Fleet, agent: Agent, dir: string): boolean {
  const record = readRecord(fleet.files, dir);
  if (!record) return false;
  const { born, inode } = dirIdentityOf(fleet, agent);
  const { owner } = record;
  if (!owner)
    return (
      foldName(basename(dir)) === foldName(agent.name) &&
      born <= (recordedAt(fleet, dir) ?? 0) &&
      (recordedRootOf(fleet, dir) ?? mainRootOf(fleet)) === mainRootOf(fleet)
    );
  if (owner.born !== born) return false;
  // Directories that were made together can have the same birth time, so the inode or the place must match too.
  const isSameDir = born > 0 && inode !== undefined && owner.inode === inode;
  return isSameDir || (owner.place === placeOf(fleet, agent) && owner.root === mainRootOf(fleet));
}

/**
 * Whether the store's owner is this agent's counterpart in the original checkout. A clone's directories are all new, so
 * `wasMadeFor` cannot tell.
 */
export function isOwnerElsewhere(fleet: Fleet, agent: Agent, dir: string): boolean {
  const { root, place, born, inode } = readRecord(fleet.files, dir)?.owner ?? {};
  if (!root || root === mainRootOf(fleet) || place !== placeOf(fleet, agent)) return false;
  const there = fleet.files.stat(join(root, place));
  return there !== undefined && there.birthtimeMs === born && there.inode === inode;
}

/** Whether a store's owner is, or once was, started as this agent is. */
export function wasAtPlaceOf(fleet: Fleet, agent: Agent, dir: string): boolean {
  const record = readRecord(fleet.files, dir);
  if (!record?.owner) return record !== undefined && foldName(basename(dir)) === foldName(agent.name);
  return [record.owner.place, ...(record.owner.formerPlaces ?? [])].includes(placeOf(fleet, agent));
}

const fleetIdOf = memoizeWeakly((fleet: Fleet) => firstCommitOf(fleet, fleet.root));
/** Used instead of the current time, so that the same files give the same plan. */
const lastActivityOf = memoizeWeakly((fleet: Fleet) => lastUseBelow(fleet, mainRootOf(fleet)));

/**
 * The owner to write in a store's record. A new agent id is a hash of the store's path. That path is in the agent's
 * settings, so it follows a rename and reaches other machines through git, and no other agent is ever given it.
 */
export function ownerOf(fleet: Fleet, agent: Agent, dir: string): StoreOwner {
  const { files, environment } = fleet;
  const known = readRecord(files, dir)?.owner;
  const [root, place] = [mainRootOf(fleet), placeOf(fleet, agent)];
  // A clone or a worktree uses the store too, and may be at an older commit.
  const isSecondCheckout =
    truePath(files, fleet.root) !== root || (known?.root !== root && isDir(files, known?.root ?? ''));
  if (known && isSecondCheckout) return known;
  const formerPlaces = unique([
    ...(known?.formerPlaces ?? []),
    known?.place ?? formerPlaceOf(agent, place, dir),
  ]).filter((former) => former !== place);
  return {
    fleet: known?.fleet ?? fleetIdOf(fleet),
    agent:
      known?.agent ??
      (agent.isRoot ? 'root' : fingerprint(abbreviateHome(dir, truePath(files, environment.home)))),
    root,
    place,
    formerPlaces: formerPlaces.length > 0 ? formerPlaces : undefined,
    ...dirIdentityOf(fleet, agent),
    firstSeen: known ? known.firstSeen : { place, at: lastActivityOf(fleet) },
  };

  /**
   * A record of format 1 has no place. Its store is named after the agent, which shows whether the agent was renamed
   * since.
   */
  function formerPlaceOf({ name }: Agent, present: string, store: string): string {
    const wasRenamed = readRecord(files, store) && !agent.isRoot && basename(store) !== name;
    return wasRenamed ? portablePath('/', join('/', dirname(present), basename(store))) : present;
  }
}

/** The agent's config dir if it has its own, and otherwise its launch dir. */
export const ownDirOf = ({ environment }: Fleet, { dir, configDir }: Agent): string =>
  configDir === environment.configDir ? dir : configDir;
