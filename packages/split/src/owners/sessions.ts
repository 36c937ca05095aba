import { isAbsolute, join, relative, sep } from 'node:path';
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
import { readLedger, readRecord } from '@memfleet/model/store';
import { formerRootOf, Sessions, scanWrites, sessionsOfLostDirs } from '@memfleet/model/transcripts';
import type { AgentStore } from '../agent-stores.ts';
import type { Claim } from '../claims.ts';
import type { SourceStore } from '../sources.ts';
import { isSeenOnlyHere } from '../strays.ts';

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
  // A project that was made from another may have used that project's default store.
  const earlier = earlierDefaultStores(fleet, [...ours, ...kept]).filter(
    (dir) => !claim?.otherProject || isSeenOnlyHere(fleet, dir),
  );
  const stores = unique([...ours, ...adopted, ...earlier]);
  const own = agentStores.filter(({ dir, identity }) => dir === identity);
  const roots = [
    ...stores.flatMap((dir) => formerRootOf(fleet, dir) ?? []),
    ...checkoutsUsing(fleet, [source]).flatMap((one) =>
      one.isSameProject && one.isSure ? one.fleet.root : [],
    ),
    ...own.flatMap(({ dir }) => sightingsOf(fleet, dir).at(-1)?.project.checkout ?? []),
    ...(claim?.owner && claim.users.length > 1 ? lostCheckoutsOn(fleet, claim) : []),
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
  const namesakes = [...checkoutsOf(fleet.files, fleet.root), ...formerRoots]
    .filter((checkout) => checkout !== fleet.root)
    .flatMap((checkout) => own.flatMap((one) => namesakesIn(fleet, checkout, one)));
  const sessions = new Sessions(fleet, formerRoots, new Map(formerDirs), namesakes);
  const [user, second] = claim?.otherProject?.through === 'setting' ? claim.users : [];
  if (!user || second) return sessions;
  // If a single agent here names another project's store, every write from this fleet was that agent's, whatever its
  // directory was called then.
  const others = sessions.unattributed().map(({ agent: dir }) => [dir, user] as const);
  return new Sessions(fleet, formerRoots, new Map([...formerDirs, ...others]), namesakes);
}

/** The checkouts that are gone or have moved, and in which a copy of an agent has saved in the original's store. */
function lostCheckoutsOn({ files, root, environment }: Fleet, { dir: store, users, owner }: Claim): string[] {
  const places = users.flatMap((agent) => (agent === owner ? [] : sep + relative(root, agent.dir)));
  const sessions = sessionsOfLostDirs(files, environment.configDir).flatMap((session) => {
    const place = places.find((one) => session.dir.endsWith(one));
    return place ? { ...session, agent: session.dir.slice(0, -place.length) } : [];
  });
  return scanWrites(files, sessions, { dirs: [store], wantsText: () => false }).writes.map(
    ({ agent }) => agent,
  );
}

/**
 * The directories in another checkout that are at this agent's path, or at a former one, and are another agent's. That is
 * so if the agent is elsewhere in that checkout. It is also so if the agent has had its store from the start, since git
 * then brings its directory only with the settings that name that store, or if the directory was made after the agent had
 * been retired.
 */
function namesakesIn(
  fleet: Fleet,
  checkout: string,
  { agent, dir: store, joinedAt, places }: AgentStore,
): string[] {
  const { files, root } = fleet;
  if (!isInside(root, agent.dir)) return [];
  const paths = unique([relative(root, agent.dir), ...places]).map((path) => join(checkout, path));
  const isIt = (dir: string) => storeOf(fleet, { ...agent, dir }) === store;
  // Another agent may have taken a former place in both checkouts.
  const isTwin = (dir: string) =>
    fleet.agents.some(
      (one) =>
        one.dir === join(root, relative(checkout, dir)) &&
        !keyOfStore(storeOf(fleet, one)) &&
        storeOf(fleet, one) === storeOf(fleet, { ...one, dir }),
    );
  const others = paths.filter((dir) => isDir(files, dir) && !isIt(dir) && !isTwin(dir));
  if (others.length === 0 || paths.some((dir) => isDir(files, dir) && isIt(dir))) return others;
  const settings = contextOf(fleet, agent).memory.setting?.file;
  const cameWithStore =
    joinedAt && settings?.scope === 'project' && leftOutOfClones(fleet, [settings.path]).size === 0;
  const retiredAt = readLedger(files, fleet.environment.stateDir).renamings.findLast(
    (one) => one.store === store && isAbsolute(one.to),
  )?.at;
  const isNewer = (dir: string) => retiredAt && (files.stat(dir)?.birthtimeMs ?? 0) > retiredAt;
  return others.filter((dir) => dir === paths[0] && (cameWithStore || isNewer(dir)));
}

const isOtherProject = (fleet: Fleet, checkout: string) =>
  isDir(fleet.files, checkout) &&
  gitRootOf(fleet.files, checkout) === checkout &&
  kinshipWith(fleet, { checkout }) === 'other';
