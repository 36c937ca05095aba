import { isAbsolute, join, resolve } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { expandHome, isFile, isInside, isSameDir, memoize, truePath, unique } from '@memfleet/files';
import {
  type Agent,
  contextOf,
  defaultMemoryDir,
  dirIdentityOf,
  type Fleet,
  keyOfStore,
  ownSettingsFile,
  ROOT_PLACE,
  recordedAt,
  wasAtPlaceOf,
  wasMadeFor,
} from '@memfleet/model';
import { readRecord } from '@memfleet/store';
import { type Claim, claimsOf } from './claims.ts';
import type { StoreFolders } from './new-stores.ts';

/** Where one agent's memory is, and where it will be. */
export interface Home {
  agent: Agent;
  /** The store that it uses today. */
  claim: Claim;
  dir: string;
  /** It shares a store today, and gets `dir` as its own. */
  isNew: boolean;
  /** Other stores that may hold its memories. */
  sources: string[];
  /** It has used the common store until now, so it gets copies of the unowned memories there. */
  knewSharedStore: boolean;
  /** Other stores that were made for it, and that nobody uses. */
  formerStores: string[];
  /** The store of an earlier agent that started where this one does, and whose sessions look like this one's. */
  predecessor: string | undefined;
}

export interface StoreLayout {
  homes: Home[];
  folders: StoreFolders;
}

/** One for every agent that keeps memory, selected or not. */
export function homesOf(fleet: Fleet, folders: StoreFolders): Home[] {
  const { files } = fleet;
  const agents = fleet.agents.filter((agent) => {
    const { memory } = contextOf(fleet, agent);
    return !memory.offBecause || memory.setting?.usable;
  });
  const claims = claimsOf(fleet, agents);
  const claimOf = new Map(claims.flatMap((claim) => claim.users.map((user) => [user, claim])));
  const inUse = (dir: string) => claims.find((claim) => isSameDir(files, claim.dir, dir))?.dir ?? dir;
  const selected = new Set(fleet.selected);
  // Whether a store's owner is gone. Such a store is not split again: agents copied from the owner have taken their
  // share, and the owner's old sessions would now be mistaken for theirs.
  const hasLostOwner = memoize(
    (dir: string) =>
      (readRecord(files, dir)?.owner?.place ?? ROOT_PLACE) !== ROOT_PLACE &&
      !claims.some((claim) => claim.dir === dir) &&
      !agents.some((agent) => wasMadeFor(fleet, agent, dir)),
  );

  return agents.map((agent) => {
    const claim = claimOf.get(agent) as Claim;
    const isNew = selected.has(agent) && claim.keeper !== agent;
    const held = claims.find(({ owner }) => owner === agent)?.dir;
    const dir = isNew ? folders.take(agent, claim.dir, held) : claim.dir;
    const known = isNew
      ? [claim.dir, ...(claim.otherProject ? [inheritedStore(fleet, agent)] : [])]
      : [
          inheritedStore(fleet, agent),
          ...earlierSources(fleet, dir).filter((source) => !hasLostOwner(source)),
        ];
    const unread = decomposedStoreOf(fleet, agent);
    const isAlone = claim.users.length === 1;

    const others = agent.isRoot ? [] : folders.knownTo(agent).filter((other) => other !== dir);
    const predecessor = others.find(
      (other) => wasAtPlaceOf(fleet, agent, other) && !wasMadeFor(fleet, agent, other),
    );
    const { born } = dirIdentityOf(fleet, agent);
    // An agent that was added after a split never used the common store, where what is left is mostly the root's.
    const hasJoinedSince = () =>
      others.some((other) => born >= (recordedAt(fleet, other) ?? Number.POSITIVE_INFINITY));
    const knew = isNew ? !claim.owner : awaitsSplit(fleet, agent, dir);
    return {
      agent,
      claim,
      dir,
      isNew,
      sources: unique([...known, ...(isAlone ? [] : unread)].map(inUse)).filter((source) => source !== dir),
      knewSharedStore:
        knew && (wasMadeFor(fleet, agent, dir) || claim.otherProject !== undefined || !hasJoinedSince()),
      formerStores:
        dir === claim.dir && claim.keeper !== agent
          ? []
          : unique([...folders.formerStoresOf(agent), ...(isAlone ? unread : [])]).filter(
              (other) => other !== dir,
            ),
      predecessor,
    };
  });
}

/**
 * The stores that this one was filled from before. Default stores of other paths are left out: they belong to a clone,
 * a container's host, or this repo before a move.
 */
function earlierSources({ files }: Fleet, dir: string): string[] {
  const { sources = new Map(), adopted = [] } = readRecord(files, dir) ?? {};
  // A record can be edited like any other file, so each path in it must look like a store.
  return [...sources.keys()].filter(
    (source) =>
      isAbsolute(source) &&
      isFile(files, join(source, INDEX_NAME)) &&
      !keyOfStore(source) &&
      !adopted.includes(source),
  );
}

/**
 * The store's directory if the setting spells it with a decomposed accent (NFD). The client looks for the composed
 * form, and so never reads it.
 */
export function decomposedStoreOf(fleet: Fleet, agent: Agent): string[] {
  const { dir, setting } = contextOf(fleet, agent).memory;
  const written = setting?.usable ? resolve(expandHome(setting.value, fleet.environment.home)) : dir;
  const isUnread = written !== dir && fleet.files.stat(written) && !isSameDir(fleet.files, written, dir);
  return isUnread ? [truePath(fleet.files, written)] : [];
}

/**
 * Whether an agent's settings name a store that no split has filled on this machine. A teammate gets the settings
 * through git first.
 */
export const awaitsSplit = ({ files }: Fleet, agent: Agent, dir: string): boolean =>
  !readRecord(files, dir) &&
  (!isFile(files, join(dir, INDEX_NAME)) ||
    isInside(truePath(files, join(agent.configDir, 'memfleet')), dir));

/** The store that the agent would use if its own settings named none. */
export function inheritedStore(fleet: Fleet, agent: Agent): string {
  const user = contextOf(fleet, agent).settings.files.find(({ scope }) => scope === 'user');
  const named =
    user?.path === ownSettingsFile(fleet, agent).path ? undefined : user?.data.autoMemoryDirectory;
  const path = named && expandHome(named, fleet.environment.home);
  return truePath(
    fleet.files,
    path && isAbsolute(path) ? resolve(path) : defaultMemoryDir(fleet.files, agent),
  );
}
