import { basename, dirname, isAbsolute } from 'node:path';
import {
  expandHome,
  groupBy,
  memoize,
  memoizeWeakly,
  truePath,
  unlessUnreadable,
} from '@memfleet/base/files';
import {
  type Agent,
  contextOf,
  type Fleet,
  keyOfStore,
  placeOf,
  storeOf,
  storesIn,
  storesOf,
  teamStoreOf,
  usedHookSitesOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readManifest, resolvePrinted } from '@memfleet/model/hook-script';
import { storeNamedIn } from '../log/named-store.ts';
import { type Delivery, type Holdings, holdingsOf } from './holdings.ts';

export interface GivenStore {
  dir: string;
  holdings(): Holdings;
}

/** An agent's main thread, or one of its subagents that has a memory. */
export interface Reader {
  name: string;
  agent: Agent;
  subagent?: string;
  stores: GivenStore[];
  hasOwnStore: boolean;
}

const storesOn = memoizeWeakly(({ files }: Fleet) =>
  memoize((delivery: Delivery) =>
    memoize((dir: string): GivenStore => {
      const holdings = memoize<void, Holdings>(() => holdingsOf(files, dir, delivery));
      return { dir, holdings };
    }),
  ),
);

const readersOf = memoizeWeakly((fleet: Fleet) =>
  memoize((agent: Agent): Reader[] => {
    const given = storesIn([contextOf(fleet, agent)]).filter(({ via, kind }) => via && kind !== 'team');
    const store = storesOn(fleet);
    const own = given
      .filter(({ kind }) => kind !== 'subagent')
      .map(({ dir, via }) => store(via === 'hook' ? 'hook' : 'client')(dir));
    // The team's store is in the repo, where any agent can read it.
    const hasOwnStore = given.some(({ kind }) => kind === 'agent');
    const main = {
      name: agent.name,
      agent,
      hasOwnStore,
      stores: [...own, store('hook')(teamStoreOf(fleet))],
    };
    const subagents = given
      .filter(({ kind }) => kind === 'subagent')
      .flatMap(({ dir, owners }) =>
        owners.map((name) => ({
          name,
          agent,
          subagent: name,
          hasOwnStore: true,
          stores: [store('raw')(dir)],
        })),
      );
    return [main, ...subagents];
  }),
);

/**
 * The stores that a reader's own settings, hooks or definition name, even if those are broken, outdated or switched
 * off. Repairing them does not count as giving the reader anything new.
 */
export function storesMeantFor(
  fleet: Fleet,
  { agent, subagent }: Pick<Reader, 'subagent'> & { agent?: Agent },
): GivenStore[] {
  const { files, environment } = fleet;
  const given = (dirs: string[]) => dirs.map((dir) => storesOn(fleet)('hook')(truePath(files, dir)));
  if (subagent)
    return given(
      storesOf(fleet).flatMap(({ kind, owners, dir }) =>
        kind === 'subagent' && owners.includes(subagent) ? dir : [],
      ),
    );
  const named = (agent ? contextOf(fleet, agent).settings.files : [])
    .flatMap(({ path }) => storeNamedIn(files.read(path)) ?? [])
    .slice(0, 1);
  const printed = (agent ? usedHookSitesOf(fleet, agent) : []).flatMap((site) =>
    (unlessUnreadable(() => readManifest(files, site.dir))?.groups ?? [])
      .flatMap((group) => group.files.filter(({ path }) => basename(path) === INDEX_NAME))
      .map(({ path }) => dirname(resolvePrinted(path, { ...site, home: environment.home }))),
  );
  const stores = named.map((path) => expandHome(path, environment.home)).filter((path) => isAbsolute(path));
  return given([teamStoreOf(fleet), ...stores, ...printed]);
}

export const isDelivered = (fleet: Fleet, store: string): boolean =>
  storesOf(fleet).some(({ dir, via }) => dir === store && via);

export const allReadersOf = (fleet: Fleet): Reader[] => fleet.agents.flatMap(readersOf(fleet));

export const reaches = ({ stores }: Pick<Reader, 'stores'>, key: string): boolean =>
  stores.some(({ holdings }) => holdings().reached.has(key) || holdings().entries.has(key));

export const holds = ({ stores }: Pick<Reader, 'stores'>, key: string): boolean =>
  stores.some((store) => store.holdings().held.has(key));

/**
 * Maps an agent of `other` to the same agent in `fleet`: the only agent that names the same store, or else the agent
 * with the same place.
 */
export function counterpartsIn(fleet: Fleet, other: Fleet): (agent: Agent) => Agent | undefined {
  const byPlace = new Map(fleet.agents.map((agent) => [placeOf(fleet, agent), agent]));
  const byStore = groupBy(fleet.agents, (agent) => storeOf(fleet, agent));
  const byStoreThere = groupBy(other.agents, (agent) => storeOf(other, agent));
  return (agent) => {
    const [store, namesake] = [storeOf(other, agent), byPlace.get(placeOf(other, agent))];
    // A copy of an agent still names the original's store there.
    if (namesake && (byStoreThere.get(store)?.length ?? 0) > 1) return namesake;
    const users = keyOfStore(store) || agent.isRoot ? [] : (byStore.get(store) ?? []);
    return users.length === 1 && !users[0]?.isRoot ? users[0] : namesake;
  };
}

/** The same main thread or subagent, under another agent. */
export const readerAt = (fleet: Fleet, agent: Agent | undefined, { subagent }: Reader): Reader | undefined =>
  agent && readersOf(fleet)(agent).find((reader) => reader.subagent === subagent);
