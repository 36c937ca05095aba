import { join, relative } from 'node:path';
import { groupBy, isDir, isInside, unique } from '@memfleet/base/files';
import { checkoutsOf, gitRootOf, leftOutOfClones } from '@memfleet/base/git';
import { checkoutsUsing } from '@memfleet/history';
import {
  type Agent,
  contextOf,
  type Fleet,
  keyOfStore,
  kinshipWith,
  mainRootOf,
  sightingsOf,
  storeOf,
} from '@memfleet/model';
import { readRecord } from '@memfleet/model/store';
import { formerRootOf, Sessions } from '@memfleet/model/transcripts';
import type { AgentStore } from '../agent-stores.ts';
import type { SourceStore } from '../sources.ts';

/** The default stores that the fleet had at other paths, as far as its records tell. */
export function earlierDefaultStores(fleet: Fleet, dirs: string[]): string[] {
  return unique(dirs.flatMap((dir) => [...(readRecord(fleet.files, dir)?.sources.keys() ?? [])])).filter(
    keyOfStore,
  );
}

/** The fleet's sessions, with those from before the repo was moved or an agent renamed. */
export function sessionsOf(
  fleet: Fleet,
  { dir: source, claim }: SourceStore,
  agentStores: AgentStore[],
  adopted: string[],
): Sessions<Agent> {
  const ours = claim?.otherProject ? [] : [source];
  const kept = agentStores.filter(({ claim }) => !claim.otherProject).map(({ dir }) => dir);
  const stores = unique([...ours, ...adopted, ...earlierDefaultStores(fleet, [...ours, ...kept])]);
  const own = agentStores.filter(({ dir, identity }) => dir === identity);
  const roots = [
    ...stores.flatMap((dir) => formerRootOf(fleet, dir) ?? []),
    ...checkoutsUsing(fleet, [source]).flatMap((one) =>
      one.isSameProject && one.isSure ? one.fleet.root : [],
    ),
    ...own.flatMap(({ dir }) => sightingsOf(fleet, dir).at(-1)?.project.checkout ?? []),
  ];
  // A place that several agents have had says nothing about who started there.
  const formerDirs = [
    ...groupBy(
      own.flatMap(({ agent, places }) => places.map((place) => ({ agent, place }))),
      ({ place }) => place,
    ),
  ].flatMap(([place, [only, ...others]]) =>
    only && others.length === 0 ? [[join(fleet.root, place), only.agent] as const] : [],
  );
  const formerRoots = unique(roots).filter(
    (root) => root !== mainRootOf(fleet) && !isOtherProject(fleet, root),
  );
  const checkouts = checkoutsOf(fleet.files, fleet.root);
  const namesakes = own.flatMap((one) => namesakesIn(fleet, checkouts, one));
  const sessions = new Sessions(fleet, formerRoots, new Map(formerDirs), namesakes);
  const [user, second] = claim?.otherProject?.through === 'setting' ? claim.users : [];
  if (!user || second) return sessions;
  // If a single agent here names another project's store, every write from this fleet was that agent's, whatever its
  // directory was called then.
  const others = sessions.unattributedDirs().map((dir) => [dir, user] as const);
  return new Sessions(fleet, formerRoots, new Map([...formerDirs, ...others]), namesakes);
}

/**
 * The directories at this agent's path in other worktrees that are another agent's. If it has had its store from the
 * start, git brings its directory only with the settings that name that store.
 */
function namesakesIn(
  fleet: Fleet,
  checkouts: string[],
  { agent, dir: store, joinedAt }: AgentStore,
): string[] {
  const { files, root } = fleet;
  const settings = contextOf(fleet, agent).memory.setting?.file;
  if (!joinedAt || settings?.scope !== 'project' || !isInside(root, agent.dir)) return [];
  const dirs = checkouts
    .map((checkout) => join(checkout, relative(root, agent.dir)))
    .filter((dir) => dir !== agent.dir && isDir(files, dir) && storeOf(fleet, { ...agent, dir }) !== store);
  return dirs.length > 0 && leftOutOfClones(fleet, [settings.path]).size === 0 ? dirs : [];
}

const isOtherProject = (fleet: Fleet, checkout: string) =>
  isDir(fleet.files, checkout) &&
  gitRootOf(fleet.files, checkout) === checkout &&
  kinshipWith(fleet, { checkout }) === 'other';
