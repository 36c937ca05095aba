import { basename, dirname, join } from 'node:path';
import { plural, sha256, unique } from '@memfleet/base/files';
import { holdingsOf } from '@memfleet/history';
import { Draft, Overlay } from '@memfleet/history/plan';
import {
  type Agent,
  type Fleet,
  type OtherProject,
  otherProjectOn,
  showPath,
  storesOf,
  withFiles,
} from '@memfleet/model';
import {
  copyMemories,
  readLedger,
  readRecord,
  readStore,
  receiptsFor,
  unfold,
  updateRecord,
  versionOf,
} from '@memfleet/model/store';
import type { StoreLayout } from './agent-stores.ts';
import { type Answers, isItOurs } from './questions.ts';
import { recordUse } from './record-owners.ts';
import { connectShared, sharedStoreOf } from './shared-store.ts';
import { SHARED_NAME, unsharedStoresOf } from './unshared.ts';

/** A shared store that the agents leave to another project. */
export interface LeftStore {
  dir: string;
  otherProject: OtherProject;
}

const sharedDirsOf = (fleet: Fleet) =>
  storesOf(fleet).flatMap(({ kind, dir }) => (kind === 'shared' ? dir : []));

/** Moves the agents from another project's shared store to a new shared store. Returns the fleet with that change. */
export function withOwnSharedStore(
  draft: Draft,
  fleet: Fleet,
  { agentStores, folders }: StoreLayout,
  { keeps, leaves }: Answers,
): { fleet: Fleet; left: LeftStore[] } {
  const root = fleet.agents[0] as Agent;
  const left = sharedDirsOf(fleet).flatMap((dir) => {
    const neighbours = agentStores.filter(({ claim }) => dirname(claim.dir) === dirname(dir));
    const byNeighbour = neighbours.find(({ isNew, claim }) => isNew && claim.otherProject)?.claim
      .otherProject;
    const otherProject = byNeighbour ?? otherProjectOn(fleet, dir, root);
    if (!otherProject) return [];
    if (!byNeighbour && keeps.length > 0 && !leaves.includes(root)) {
      recordUse(draft, fleet, dir);
      return [];
    }
    if (!byNeighbour && otherProject.isUnsure && leaves.length === 0)
      throw isItOurs(dir, otherProject, [root]);
    return { dir, otherProject };
  });
  if (left.length === 0) return { fleet, left };

  const folder = folders.fleetFolderIn(fleet.environment.configDir);
  // Two projects that were at the same path have the same folder, so the new store needs another name.
  const suffix = left.some(({ dir }) => dirname(dir) === folder)
    ? `-${sha256(agentStores.map(({ dir }) => dir).join()).slice(0, 8)}`
    : '';
  connectShared(draft, fleet, { kind: 'shared', name: 'shared', dir: join(folder, SHARED_NAME + suffix) });
  for (const { dir } of left)
    draft.warn(
      `${showPath(fleet, dir)} is the other project's shared store, so the agents here no longer get it.`,
      { leaves: [dir] },
    );
  return { fleet: withFiles(fleet, new Overlay(fleet.files, draft.finish().changes)), left };
}

/** This project's shared stores that no hook delivers. git can take the hooks away, or bring those of another store. */
export function strandedSharedStores(fleet: Fleet, { folders }: StoreLayout): string[] {
  const { files, environment } = fleet;
  const root = fleet.agents[0] as Agent;
  const near = unique([
    ...folders.foldersIn(environment.configDir),
    ...storesOf(fleet).map(({ dir }) => dirname(dir)),
  ]);
  return unique([
    ...readLedger(files, environment.stateDir).sightings.keys(),
    ...near.map((dir) => join(dir, SHARED_NAME)),
  ])
    .filter(
      (dir) => basename(dir).startsWith(SHARED_NAME) && files.stat(dir) && !sharedDirsOf(fleet).includes(dir),
    )
    .filter((dir) => !otherProjectOn(fleet, dir, root) && !unsharedStoresOf(fleet).includes(dir));
}

/** If the agents lack memories of a stranded store, reconnects it, or copies them to the current shared store. */
export function recoverShared(draft: Draft, fleet: Fleet, stranded: string[]): void {
  const { files } = fleet;
  for (const dir of stranded) {
    const now = withFiles(fleet, new Overlay(files, draft.finish().changes));
    const given = storesOf(now).filter(({ kind }) => kind === 'agent' || kind === 'shared');
    const { reached, entries } = holdingsOf(files, dir, 'hook');
    const keys = [...reached.keys(), ...entries];
    const lacks = (store: { dir: string }) => {
      const { held } = holdingsOf(now.files, store.dir, 'hook');
      return keys.some((key) => !held.has(key));
    };
    const [own, shared] = [
      given.filter(({ kind }) => kind === 'agent'),
      given.find(({ kind }) => kind === 'shared'),
    ];
    if (!own.some(lacks) || (shared && !lacks(shared))) continue;
    if (!shared) connectShared(draft, now, { ...sharedStoreOf(now, 'shared'), dir });
    else copyShared(draft, now, dir, shared.dir);
  }
}

function copyShared(draft: Draft, fleet: Fleet, from: string, to: string): void {
  const unfolding = new Draft(draft.files, fleet.root);
  unfold(unfolding, from);
  const store = readStore(unfolding.files, from);
  const earlier = readRecord(draft.files, to)?.sources.get(from)?.given;
  // What was copied before may have been corrected or deleted since.
  const memories = store.memories.filter(
    (memory) => earlier?.get(memory.id)?.sent !== versionOf(store, memory),
  );
  if (memories.length === 0) return;
  const { receipts } = copyMemories(draft, store, memories, to, { earlier });
  updateRecord(draft, to, (record) => {
    for (const [id, receipt] of receipts) receiptsFor(record, from).given.set(id, receipt);
  });
  draft.say(
    `Copy ${plural(memories.length, 'memory', 'memories')} to the shared store from ${showPath(fleet, from)}, which the settings named before.`,
    { gives: [to], drops: [to] },
  );
}
