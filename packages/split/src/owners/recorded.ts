import { isAbsolute, join } from 'node:path';
import { groupBy, memoize, unique } from '@memfleet/base/files';
import {
  type Agent,
  type Fleet,
  keyOfStore,
  kinshipWith,
  placeOf,
  projectOf,
  ROOT_PLACE,
  sightingsOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  hasSameEntries,
  hasSameFile,
  type Ledger,
  type Memory,
  noteOf,
  type Ownership,
  readLedger,
  readRecord,
  SHARED_COPY,
  type Store,
  versionFrom,
  versionOf,
} from '@memfleet/model/store';
import type { StoreLayout } from '../agent-stores.ts';
import type { Claim } from '../claims.ts';
import type { SourceStore } from '../sources.ts';
import { isUsedBySameProject } from '../strays.ts';
import { EVIDENCE, type OwnerVerdict, type Past } from './decide.ts';
import { earlierDefaultStores } from './sessions.ts';

type Recorded = Ownership & { at?: number };

/** Gives the owners that are on record for a memory. */
export function recordedOwnersIn(
  fleet: Fleet,
  store: Store,
  { claim, isAdopted }: SourceStore,
  layout: StoreLayout,
) {
  const { ownerships, withdrawn } = readLedger(fleet.files, fleet.environment.stateDir);
  // An undo after a move copies the old default store to the new one.
  const earlier = keyOfStore(store.dir) ? earlierDefaultStores(fleet, [store.dir]) : [];
  const dirs = [...earlier, store.dir];
  const inLedger = dirs.flatMap((dir) => withCoOwners(ownerships.get(dir) ?? []));
  const versions = new Set(inLedger.map(({ version }) => version));
  const all: Recorded[] = [
    ...dirs
      .flatMap((dir) => inRecords(fleet, dir, claim, layout))
      .filter(({ version }) => !version || !versions.has(version)),
    ...inLedger,
  ];
  const byId = groupBy(all, ({ id }) => id);
  const returned = new Map([...withdrawn.values()].flat().map((one) => [one.version, one.store]));
  const byVersion = new Map(all.map((one) => [one.version, one]));
  const handOvers = handOversIn(fleet, ownerships);
  const agents = new Map<string, Agent>([
    ...fleet.agents.map((agent) => [placeOf(fleet, agent), agent] as const),
    ...layout.agentStores.flatMap(({ agent, identity, formerStores }) =>
      [identity, ...formerStores].map((one) => [one, agent] as const),
    ),
  ]);
  // A backup from before an eject has none of the stores that got a copy.
  const withLostCopy = (version: string) =>
    layout.agentStores.flatMap(({ agent, dir }) =>
      !fleet.files.stat(join(dir, INDEX_NAME)) && ownerships.get(dir)?.some((one) => one.version === version)
        ? agent
        : [],
    );

  // After a backup from before the split is put back, a sync restores memories to where it last saw them.
  const isLost = (owner: string) =>
    layout.agentStores.some(({ dir, isNew }) => dir === owner && !isNew && !fleet.files.stat(dir));

  return (memory: Memory, { createdAt, arrivedAt, formerLines }: Past): OwnerVerdict | undefined => {
    // --merge-back may have returned the correction too, which a later record of its owner then shows.
    const isLeftIn = (dir: string | undefined) =>
      dir && (byVersion.get(versionOf(store, memory))?.owners.includes(dir) ?? true);
    if (!claim?.owner && formerLines.some((line) => isLeftIn(returned.get(versionFrom(undefined, [line])))))
      return { owners: [], evidence: 'none', because: 'it corrects a memory that an undo has handed back' };
    if (all.length + handOvers.size === 0) return undefined;
    const [version, origin] = [versionOf(store, memory), noteOf(store, memory)?.originSessionId];
    // A name can be used again, so more than the name must agree.
    const isSame = (one: Recorded) => {
      // A sync brought the memory after this record was made, and the other machine may have given it to the root.
      if (arrivedAt > (one.at ?? 0) && !(one.version === version && one.owners.every(isLost))) return false;
      if (one.version === version && (memory.file || one.stays)) return true;
      // In the store of an earlier path, only the same file is the same memory.
      if (
        one.store !== store.dir &&
        one.version !== version &&
        !(memory.file && hasSameFile(version, one.version))
      )
        return false;
      if (createdAt > (one.at ?? Number.POSITIVE_INFINITY)) return false;
      if (one.origin && origin) return one.origin === origin;
      const hasSameLine = memory.entries.length > 0 && hasSameEntries(version, one.version);
      // A matching index line is not enough if the file names its session and the record does not.
      return one.stays || hasSameFile(version, one.version) || (hasSameLine && !origin);
    };
    const decided =
      [byVersion.get(version) ?? [], byId.get(memory.id) ?? []].flat().findLast(isSame) ??
      // If one owner rewords an entry that has several owners, the new wording belongs to all of them.
      formerLines
        .map((line) => byVersion.get(versionFrom(undefined, [line])))
        .find((one) => one?.stays && (one.owners.length > 1 || one.evidence === SHARED_COPY));
    if (!decided) {
      if (!origin || claim?.owner || claim?.otherProject) return undefined;
      // Another checkout may have had the same memory in a store of its own, and handed it over there.
      const there = handOvers.get(memory.id)?.findLast((one) => one.origin === origin && one.at > createdAt);
      const owner = there && agents.get(there.owners[0] as string);
      return owner && { owners: [owner], evidence: 'assigned', because: `it was moved to ${owner.name}` };
    }
    const found = { ...decided, owners: ownersToday(decided, handOvers) };
    // Every project has a root at the same place. So in another project's store, a place counts only beside one of
    // this project's stores.
    const hasOnlyForeignPlaces =
      claim?.otherProject?.through === 'setting' &&
      !found.owners.some((owner) => isAbsolute(owner) && agents.has(owner));
    const isSharedCopy = found.evidence === SHARED_COPY;
    const readers =
      isSharedCopy && !claim?.otherProject ? [...(claim?.users ?? []), ...withLostCopy(version)] : [];
    const owners = hasOnlyForeignPlaces
      ? []
      : unique([...found.owners.flatMap((owner) => agents.get(owner) ?? []), ...readers]);
    if (owners.length > 0) {
      const evidence = EVIDENCE.find((one) => one === found.evidence) ?? 'assigned';
      const isSettled = found.stays && (evidence === 'assigned' || found.owners.length > 1);
      return { owners, evidence, because: 'decided in an earlier split', isSettled, isSharedCopy };
    }
    // Another checkout of this project has already moved its agent off the store. That agent is the store's only user
    // here.
    const isThisProjects = (owner: string) =>
      sightingsOf(fleet, owner).some(
        ({ project }) => project.origin === projectOf(fleet).origin && kinshipWith(fleet, project) === 'same',
      );
    if (
      claim?.otherProject &&
      claim.users.length === 1 &&
      found.owners.some((owner) => owner !== store.dir && isThisProjects(owner))
    )
      return { owners: claim.users, evidence: 'assigned', because: 'decided in an earlier split' };
    // The recorded owner is this store's own agent, which has gone. The user asked to adopt the store, so decide
    // afresh.
    const isWanted = isAdopted || claim || !keyOfStore(store.dir);
    if (found.owners.includes(store.dir) && isWanted && !claim?.otherProject) return undefined;
    const whose = claim?.otherProject ? 'another project' : 'an agent that has gone';
    return { owners, evidence: 'none', because: `it belongs to ${whose}`, isOthers: true };
  };
}

/** The memories that the user has given to an agent, by id and oldest first. */
function handOversIn(fleet: Fleet, ownerships: Ledger['ownerships']) {
  const isOurs = memoize((store: string) => isUsedBySameProject(fleet, store));
  // Every project has a root, so the session or the store must show that such a memory is this project's.
  const isHandOver = ({ evidence, owners: [owner, second], store, origin }: Ownership) =>
    evidence === 'assigned' &&
    (owner === store || (owner === ROOT_PLACE && !second && (origin || isOurs(store))));
  const all = [...ownerships.values()].flat().filter(isHandOver);
  return groupBy(
    all.toSorted((a, b) => a.at - b.at),
    ({ id }) => id,
  );
}

/**
 * A memory's current owners. An undo or a backup can put a memory back in a store that it had left, and its owner may
 * have handed it to another agent meanwhile.
 */
function ownersToday(
  { id, version = '', origin, owners, stays, at = Number.POSITIVE_INFINITY }: Recorded,
  handOvers: ReturnType<typeof handOversIn>,
): string[] {
  const isSame = (one: Recorded) =>
    one.origin && (origin || one.owners[0] === ROOT_PLACE)
      ? origin === one.origin
      : hasSameFile(version, one.version);
  const last = handOvers.get(id)?.findLast((one) => one.at > at && isSame(one));
  return last && !stays && owners.length === 1 ? last.owners : owners;
}

/**
 * Merges the owners of one version of a memory. An undo may return it from several agents at once, or to a store that
 * also has it as a shared copy.
 */
function withCoOwners(entries: Recorded[]): Recorded[] {
  const byVersion = groupBy(entries, ({ version }) => version);
  return entries.map((entry) => {
    if (entry.stays || !entry.version) return entry;
    const same = byVersion.get(entry.version) ?? [];
    const sharedCopy = same.find(({ evidence }) => evidence === SHARED_COPY);
    const owners = unique(
      same.flatMap((one) => (one.at === entry.at || one === sharedCopy ? one.owners : [])),
    );
    return { ...entry, owners, evidence: sharedCopy?.evidence ?? entry.evidence };
  });
}

/** What the stores' own records say: decisions from before the ledger, and memories that an undo has handed back. */
function inRecords(fleet: Fleet, store: string, claim: Claim | undefined, layout: StoreLayout): Recorded[] {
  const { agentStores, folders } = layout;
  const unused = unique(agentStores.map(({ agent }) => agent.configDir)).flatMap(folders.unusedIn);
  const identities = new Map(agentStores.map(({ dir, identity }) => [dir, identity]));
  const receipts = unique([...unused, ...identities.keys()]).flatMap((dir) =>
    [...(readRecord(fleet.files, dir)?.sources.get(store)?.given ?? [])].map(([id, receipt]) => ({
      ...receipt,
      id,
      holder: identities.get(dir) ?? dir,
    })),
  );
  const byId = groupBy(receipts, ({ id }) => id);
  const remaining = agentStores.find(({ agent }) => agent === (claim?.owner ?? claim?.keeper))?.identity;
  // Format 1 recorded no decisions. If it copied a memory out and also left it, the agent that stayed owns it too.
  const copied = receipts.flatMap(({ id, sent }) => (!sent && remaining ? [[id, [remaining]] as const] : []));
  const stayed = [...copied, ...(readRecord(fleet.files, store)?.settled ?? [])].map(([id, owners]) => ({
    id,
    owners: [...owners, ...(byId.get(id) ?? []).map(({ holder }) => holder)],
    stays: true,
  }));
  const moved = receipts.flatMap(({ id, isMoved, sent, holder }) =>
    isMoved ? { id, version: sent, owners: [holder] } : [],
  );
  return [...moved, ...stayed].map((one) => ({ ...one, store, evidence: 'assigned' }));
}
