import { basename, dirname, join } from 'node:path';
import { fingerprint, isInside, listOf, MemfleetError, unique, uniqueBy } from '@memfleet/base/files';
import { isTracked } from '@memfleet/base/git';
import { abandonedSubagentStores, chosenStores } from '@memfleet/memory';
import {
  type Agent,
  contextOf,
  type Fleet,
  type FleetStore,
  holdsHome,
  isUserStore,
  placeOf,
  widened,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { mayBeCommitted } from '@memfleet/model/store';

/** A private store, and the name by which every machine knows it. */
export interface SyncedStore extends FleetStore {
  key: string;
  /** No agent has it any more. */
  isRetired?: boolean;
  /** The present name of its subagent, which a pull has renamed. */
  heir?: string;
}

/** The stores that a history can have: those outside the repo, and subagents' stores that are not committed. */
export const privateStoresOf = (fleet: Fleet): SyncedStore[] =>
  uniqueBy(
    chosenStores(widened(fleet), {})
      .filter((store) => isPrivate(fleet, store))
      .map((store) => ({ ...store, key: keyOf(fleet, store) })),
    ({ key }) => key,
  );

function isPrivate(fleet: Fleet, { kind, dir }: FleetStore): boolean {
  if (!isInside(fleet.root, dir) || basename(dirname(dir)) === 'agent-memory-local') return true;
  if (kind === 'subagent' && !mayBeCommitted(fleet, dir)) return true;
  return holdsHome(fleet) && !isTracked(fleet, join(dir, INDEX_NAME));
}

/** A subagent with `memory: user` has one store for all projects, so by default no project syncs it. */
export const syncedStoresOf = (fleet: Fleet, { userStores = [] }: { userStores?: string[] }): SyncedStore[] =>
  privateStoresOf(fleet).filter(
    (store) => !isUserStore(fleet, store) || store.owners.some((name) => userStores.includes(name)),
  );

/**
 * The stores that a pulled rename has left under a subagent's old name. They go on being synced, so that they lose what
 * the other machine has moved or forgotten, and keep only what it did not know.
 */
export function renamedStoresOf(fleet: Fleet, bases: Record<string, { key: string }>): SyncedStore[] {
  return abandonedSubagentStores(fleet).flatMap(({ dir, name, heir, definition }) => {
    const key = heir && !definition && bases[dir]?.key;
    return key ? { dir, key, name, heir, kind: 'subagent', owners: [], agents: [], via: undefined } : [];
  });
}

/** The subagents whose `user` stores are synced after this run. */
export function userStoresAfter(fleet: Fleet, known: string[] = [], named: string[] | false = []): string[] {
  if (named === false) return [];
  const all = privateStoresOf(fleet)
    .filter((store) => isUserStore(fleet, store))
    .flatMap(({ owners }) => owners);
  const unknown = named.find((name) => !all.includes(name));
  if (unknown !== undefined)
    throw new MemfleetError(`no subagent with \`memory: user\` is named "${unknown}"`, {
      code: 'unknown-name',
      nextStep: all.length > 0 ? `Choose from ${listOf(unique(all), 20)}.` : 'Leave out --user-store.',
    });
  return unique([...known, ...named]);
}

function keyOf(fleet: Fleet, store: FleetStore): string {
  const { kind, dir, agents } = store;
  const [agent] = agents as [Agent];
  if (kind === 'shared') return kind;
  if (kind === 'agent') return keyOfAgent(fleet, agent);
  const isUsers = isUserStore(fleet, store) && agent.configDir === fleet.environment.configDir;
  return `subagent-${readable(basename(dir))}-${fingerprint(`${basename(dir)} ${basename(dirname(dir))} ${isUsers ? '' : keyOfAgent(fleet, agent)}`).slice(0, 8)}`;
}

/**
 * A store path in committed settings is the same on every machine, follows a renamed agent, and is never reused, so it
 * makes the key. Any other store has a different path on each machine, so the key is made from the agent's place.
 */
function keyOfAgent(fleet: Fleet, agent: Agent): string {
  if (agent.isRoot) return 'root';
  const { setting } = contextOf(fleet, agent).memory;
  const isCommitted =
    setting?.usable && isInside(fleet.root, setting.file.path) && !setting.file.path.endsWith('.local.json');
  const identity = isCommitted
    ? setting.value.replaceAll('\\', '/').replace(/\/$/, '')
    : placeOf(fleet, agent);
  return `agent-${readable(identity.split('/').at(-1) ?? '')}-${fingerprint(identity).slice(0, 8)}`;
}

const readable = (name: string) => name.replace(/[^\w-]+/g, '_').slice(0, 40);
