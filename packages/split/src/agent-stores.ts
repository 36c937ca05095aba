import { isAbsolute, join, posix, resolve } from 'node:path';
import { expandHome, groupBy, isFile, isSameDir, truePath, unique } from '@memfleet/base/files';
import {
  type Agent,
  bornAt,
  contextOf,
  defaultMemoryDir,
  type Fleet,
  hasMark,
  isInOurFolder,
  keyOfStore,
  labelOf,
  otherProjectOn,
  ownSettingsFile,
  placeOf,
  recordedAt,
  sightingsOf,
  storesOf,
  usesItsStore,
  wasAddedWithAgent,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { type Pairing, readLedger, readRecord } from '@memfleet/model/store';
import { hasSessions } from '@memfleet/model/transcripts';
import { wasCheckedOutUnsplit } from './checked-out.ts';
import { type Claim, claimsOf } from './claims.ts';
import { everNamedBy } from './named-before.ts';
import type { StoreFolders } from './new-stores.ts';
import type { Answers } from './questions.ts';
import { formerStoreOf } from './released.ts';
import { archivesOf, assertIsRetiredAgent } from './retired.ts';
import { pairingsOf } from './strays.ts';
import { unsharedStoresOf } from './unshared.ts';

/** Where one agent's memory is, and where it will be. */
export interface AgentStore {
  agent: Agent;
  /** The store that the agent uses today. */
  claim: Claim;
  dir: string;
  /** The agent leaves the store in `claim`, and gets `dir` as its own. */
  isNew: boolean;
  /** Other stores that may hold its memories. */
  sources: string[];
  /** The agent reads the store that it is leaving, and that store was not made for any single agent. */
  readsCommonStore: boolean;
  /** When an undo put it back on the common store, or zero. */
  releasedAt: number;
  /** When its directory was made, if it has had its own store from the start. Otherwise zero. */
  joinedAt: number;
  /** It has used the common store until now, so it gets copies of the unowned memories there. */
  knewCommonStore: boolean;
  /** It came after an earlier split, which had left the common store to others. */
  isLatecomer: boolean;
  /** How the ledger names the agent: by its own store, or by its place if it is the root or has no store. */
  identity: string;
  /** The places at which this store's agent has been seen. A renamed agent has several. */
  places: string[];
  /** The stores of earlier agents that had this agent's place. Their sessions look like this agent's. */
  predecessors: string[];
  /** Other stores that were made for this very agent. */
  formerStores: string[];
  pairings: Pairing[];
}

export interface StoreLayout {
  agentStores: AgentStore[];
  folders: StoreFolders;
}

/** Plans a store for every agent that keeps memory, selected or not. */
export function agentStoresOf(fleet: Fleet, folders: StoreFolders, answers: Answers): AgentStore[] {
  const { files } = fleet;
  const agents = fleet.agents.filter((agent) => {
    const { memory } = contextOf(fleet, agent);
    return !memory.offBecause || memory.setting?.usable;
  });
  const formerOf = (agent: Agent) => formerStoreOf(fleet, agent, folders.candidatesFor(agent), answers);
  const claims = claimsOf(fleet, agents, answers, formerOf);
  const claimOf = new Map(claims.flatMap((claim) => claim.users.map((user) => [user, claim])));
  const claimsOwnedBy = groupBy(claims, ({ owner }) => owner);
  const inUse = (dir: string) => claims.find((claim) => isSameDir(files, claim.dir, dir))?.dir ?? dir;
  const selected = new Set(fleet.selected);

  const planned = agents.map((agent) => {
    const claim = claimOf.get(agent) as Claim;
    const isNew = selected.has(agent) && claim.keeper !== agent;
    const own =
      claim.keeper === agent
        ? claim.dir
        : (claimsOwnedBy.get(agent)?.find(({ dir }) => !keyOfStore(dir))?.dir ?? formerOf(agent));
    const dir = isNew ? folders.take(agent, claim.dir, { former: own }) : claim.dir;
    const store = agent.isRoot ? undefined : isNew ? dir : own;
    const places = store ? placesOf(fleet, agent, store) : [];
    return { agent, claim, dir, isNew, identity: store ?? placeOf(fleet, agent), places };
  });
  const owners = planned.filter(
    ({ agent, dir, isNew, identity }) =>
      agent.isRoot || (identity === dir && (isNew || isInOurFolder(files, agent, dir))),
  );
  const paired = pairingsOf(fleet, folders, owners, answers);
  const gone = unique(agents.map(({ configDir }) => configDir))
    .flatMap(folders.unnamedIn)
    .filter(({ store }) => !planned.some(({ identity }) => identity === store))
    .map(({ store }) => ({ identity: store, places: sightingsOf(fleet, store).map(({ place }) => place) }));
  const byPlace = groupBy(
    [...planned, ...gone].flatMap(({ identity, places }) =>
      unique(places).map((place) => ({ identity, place })),
    ),
    ({ place }) => place,
  );
  const oldestFirst = unique(planned.map(({ dir }) => dir))
    .map((dir) => ({ dir, at: recordedAt(fleet, dir) ?? Number.MAX_VALUE }))
    .sort((a, b) => a.at - b.at);

  const { arrivals } = readLedger(files, fleet.environment.stateDir);

  return planned.map((agentStore) => {
    const { agent, claim, dir, isNew, identity } = agentStore;
    // A store whose agent has gone is not split again: its old sessions would be mistaken for another's.
    const known = isNew
      ? [
          claim.dir,
          ...(claim.otherProject ? [inheritedStore(fleet, agent)] : archivesOf(fleet, agent, claim.dir)),
        ]
      : [
          inheritedStore(fleet, agent),
          ...earlierSources(fleet, dir).filter(
            (source) => !gone.some((one) => one.identity === source) && !otherProjectOn(fleet, source, agent),
          ),
          ...storesOnceShared(fleet, agent, dir, claims),
        ];
    if (!isNew && selected.has(agent)) assertIsRetiredAgent(fleet, agent, dir, answers);
    // It may have got another store since an undo took one that a copy of it still names.
    const reclaimed = claimsOwnedBy.get(agent)?.filter((one) => one.dir !== identity) ?? [];
    const pairings = [
      ...(paired.get(agent) ?? []),
      ...reclaimed.map((one) => ({ stores: [dir, one.dir], isSame: true })),
    ];
    const formerStores = [
      ...pairings.flatMap(({ stores, isSame }) => (isSame ? stores.filter((one) => one !== dir) : [])),
      ...(identity === dir ? archivesOf(fleet, agent, dir) : []),
    ];
    const predecessors = (byPlace.get(placeOf(fleet, agent)) ?? [])
      .map((one) => one.identity)
      .filter((store) => store !== identity && !formerStores.includes(store) && !agent.isRoot);
    // An agent that was added after an earlier split owns none of what that split left behind, which is mostly the
    // root's.
    const hasJoinedSince = () => {
      const born = bornAt(fleet, agent);
      const hasTakenOver = predecessors
        .map((store) => sightingsOf(fleet, store).at(-1))
        .some((last) => !last || !(last.isReleased || (readsCommonStore && hasMark(fleet, agent, last))));
      const oldestOther = oldestFirst.find((one) => one.dir !== dir);
      return hasTakenOver || (oldestOther !== undefined && born >= oldestOther.at);
    };
    const mayOwnSome = () =>
      claim.otherProject ||
      sightingsOf(fleet, dir).length > 0 ||
      arrivals.has(claim.dir) ||
      !hasJoinedSince();
    const readsCommonStore = isNew && !claim.owner && usesItsStore(contextOf(fleet, agent));
    const seen = sightingsOf(fleet, dir);
    // A pull may have brought another machine's store for an agent whose own an undo had taken.
    const ownAndEarlier = [
      dir,
      ...(seen.length > 0 || isNew ? [] : agentStore.places)
        .flatMap((place) => byPlace.get(place) ?? [])
        .map((one) => one.identity),
    ];
    const wasAdded = wasAddedWithAgent(dir);
    const hasAlwaysHadIt =
      !isNew && (wasAdded || seen.length > 0) && !seen.some((one) => one.wasOffered || one.isReleased);
    // A pull may put an added agent in the directory of a retired one, and then only its settings are new.
    const pulledAt = (wasAdded && files.stat(ownSettingsFile(fleet, agent).path)?.birthtimeMs) || 0;
    return {
      ...agentStore,
      joinedAt: hasAlwaysHadIt ? Math.max(bornAt(fleet, agent), pulledAt) : 0,
      isLatecomer: !agent.isRoot && (seen[0] ? !seen[0].wasOffered : hasJoinedSince()),
      readsCommonStore,
      releasedAt: Math.max(...ownAndEarlier.map((store) => releasedAt(fleet, store))),
      sources: unique(
        [
          ...known,
          ...(agent.isRoot ? unsharedStoresOf(fleet) : formerStores),
          ...decomposedStoreOf(fleet, agent),
        ].map(inUse),
      ).filter((source) => source !== dir),
      knewCommonStore: readsCommonStore
        ? Boolean(mayOwnSome())
        : !isNew &&
          !hasAlwaysHadIt &&
          awaitsSplit(fleet, agent, dir) &&
          !hasJoinedSince() &&
          wasCheckedOutUnsplit(fleet, agent, dir),
      predecessors,
      formerStores,
      pairings,
    };
  });
}

const releasedAt = (fleet: Fleet, store: string) =>
  sightingsOf(fleet, store).findLast(({ isEjected }) => !isEjected)?.releasedAt ?? 0;

/** A store that came through git, or from format 1, has no sighting. Its name shows whether its agent was renamed. */
function placesOf(fleet: Fleet, agent: Agent, store: string): string[] {
  const seen = sightingsOf(fleet, store).map(({ place }) => place);
  if (seen.length > 0) return unique(seen);
  const place = placeOf(fleet, agent);
  const isNamedByDir = posix.basename(place) === agent.name && isInOurFolder(fleet.files, agent, store);
  return isNamedByDir ? [posix.join(place, '..', labelOf(store))] : [];
}

/**
 * The stores that `dir` was filled from before. Default stores of other paths are left out: they belong to a clone, a
 * container's host, or this repo before a move.
 */
function earlierSources(fleet: Fleet, dir: string): string[] {
  const { files } = fleet;
  // A store that an undo had unshared may be shared again.
  const isShared = (source: string) =>
    storesOf(fleet).some((store) => store.kind === 'shared' && store.dir === source);
  const { sources = new Map(), adopted = [] } = readRecord(files, dir) ?? {};
  // A record can be edited like any other file, so each path in it must look like a store.
  return [...sources.keys()].filter(
    (source) =>
      isAbsolute(source) &&
      isFile(files, join(source, INDEX_NAME)) &&
      !keyOfStore(source) &&
      !adopted.includes(source) &&
      !isShared(source),
  );
}

/**
 * The other agents' stores that this agent used as a copy of theirs. Its own store has no record of them if its settings
 * came through git, or if a backup was put back.
 */
function storesOnceShared(fleet: Fleet, agent: Agent, dir: string, claims: Claim[]): string[] {
  const { files, environment } = fleet;
  if (
    agent.isRoot ||
    readRecord(files, dir) ||
    !isInOurFolder(files, agent, dir) ||
    !hasSessions(files, agent)
  )
    return [];
  const { ownerships } = readLedger(files, environment.stateDir);
  // The settings at this path may have been those of an earlier agent, which has taken its store elsewhere.
  const wasHere = (store: string) => placesOf(fleet, agent, store).includes(placeOf(fleet, agent));
  const named = everNamedBy(fleet, agent).filter((store) => !wasHere(store));
  return claims
    .filter(({ keeper, otherProject }) => keeper && !keeper.isRoot && !otherProject)
    .map((claim) => claim.dir)
    .filter(
      (store) => named.includes(store) || ownerships.get(store)?.some(({ owners }) => owners.includes(dir)),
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
export function awaitsSplit(fleet: Fleet, agent: Agent, dir: string): boolean {
  const { files } = fleet;
  const seen = sightingsOf(fleet, dir);
  // An undo removes the record and the unsorted copies, so a store that was once offered such copies is due again.
  const isDue = seen.length === 0 || (seen.some(({ wasOffered }) => wasOffered) && !seen.at(-1)?.isEjected);
  if (readRecord(files, dir) || !isDue) return false;
  return !isFile(files, join(dir, INDEX_NAME)) || isInOurFolder(files, agent, dir);
}

/** The store that the agent would use if its own settings named none. */
export function inheritedStore(fleet: Fleet, agent: Agent): string {
  const user = contextOf(fleet, agent).settings.files.find(({ scope }) => scope === 'user');
  const named =
    user?.path === ownSettingsFile(fleet, agent).path ? undefined : user?.data.autoMemoryDirectory;
  const path = named && expandHome(named, fleet.environment.home);
  return truePath(fleet.files, path && isAbsolute(path) ? resolve(path) : defaultMemoryDir(fleet, agent));
}
