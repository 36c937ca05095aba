import { dirname, join, resolve } from 'node:path';
import { isSameDir } from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import { projectKey } from '../claude-code/index.ts';
import { contextOf } from '../context/context.ts';
import type { Agent, Fleet } from '../fleet/types.ts';
import { type Project, readRecord } from '../store/index.ts';
import { sessionsStartedIn } from '../transcripts/index.ts';
import { dirsWithKey, isInOurFolder, keyOfStore } from './default-stores.ts';
import { mainRootOf, placeOf, ROOT_PLACE, storeOf } from './identity.ts';
import { hasOtherSign, kinshipWith } from './project.ts';
import { sightingsOf } from './sightings.ts';

/** A project outside the fleet that uses one of its stores too. */
export interface OtherProject {
  /** Undefined if only the store's name shows that there is such a project. */
  root?: string;
  /** How messages refer to the project. */
  name: string;
  /** `key`: the client gives both paths one store. `setting`: the settings of both name it. */
  through: 'key' | 'setting';
  /** The records do not show whose store it is, or whether the two are one project. */
  isUnsure?: boolean;
  /** The project was in this same directory, whose origin or history has changed since. */
  isHere?: boolean;
}

/** `user` is any agent that is given the store. */
export function otherProjectOn(fleet: Fleet, dir: string, user: Agent): OtherProject | undefined {
  const { files } = fleet;
  const key = keyOfStore(dir);
  if (key && !isNamedInRepo(fleet, dir, user)) {
    const root = projectWithSameKey(fleet, dir, user);
    return root ? { root, name: `the project in ${root}`, through: 'key' } : undefined;
  }
  const recorded = projectOnRecord(fleet, dir, user) ?? (key ? projectAtKey(fleet, key) : undefined);
  const project = recorded ?? unrecordedUser(fleet, dir, user);
  const kinship = project && kinshipWith(fleet, project);
  if (project && kinship !== 'same')
    return {
      root: project.checkout,
      name: `the project in ${project.checkout}${project.origin ? ` (from ${project.origin})` : ''}`,
      through: 'setting',
      isUnsure: !recorded || kinship === 'unsure',
      isHere: isSameDir(files, project.checkout, mainRootOf(fleet)),
    };
  if (recorded) return undefined;
  if (hasOtherSign(fleet, dir))
    return { name: 'a project with another origin', through: 'setting', isUnsure: true };
  // A default store's name has no hash of the origin. Judge it by the agents' stores, which the same commits name.
  return fleet.agents
    .filter((agent) => key && !keyOfStore(storeOf(fleet, agent)))
    .map((agent) => otherProjectOn(fleet, storeOf(fleet, agent), agent))
    .find(Boolean);
}

/** Whether committed settings name the default store of another path. A main-only root's settings do so in a clone. */
function isNamedInRepo(fleet: Fleet, dir: string, user: Agent): boolean {
  const { setting } = contextOf(fleet, user).memory;
  return (
    setting?.file.scope === 'project' && keyOfStore(dir) !== projectKey(projectDirOf(fleet.files, user.dir))
  );
}

function projectAtKey(fleet: Fleet, key: string): Project | undefined {
  const dirs = dirsWithKey(fleet.files, key);
  const checkout = dirs.find((one) => one === mainRootOf(fleet)) ?? dirs[0];
  return checkout ? { checkout } : undefined;
}

function projectWithSameKey(fleet: Fleet, dir: string, user: Agent): string | undefined {
  const { files } = fleet;
  const own = projectDirOf(files, user.dir);
  if (!files.stat(dirname(dir))) return undefined;
  return dirsWithKey(files, projectKey(own)).find((root) => {
    const twin = { ...user, dir: root, settingsFile: undefined };
    return (
      !isSameDir(files, root, own) && storeOf(fleet, twin) === dir && sessionsStartedIn(fleet, twin).size > 0
    );
  });
}

function projectOnRecord(fleet: Fleet, dir: string, user: Agent): Project | undefined {
  const { owner, sources } = readRecord(fleet.files, dir) ?? {};
  const last = sightingsOf(fleet, dir).at(-1);
  const seen = !owner || owner.project.checkout === last?.project.checkout ? last : owner;
  // A user may give all their projects' root agents the same store.
  const isUsers = seen?.place === ROOT_PLACE && !keyOfStore(dir) && !isInOurFolder(fleet.files, user, dir);
  if (seen) return isUsers ? undefined : seen.project;
  // Format 1 names only the default store that the memories came from.
  const key = keyOfStore(dir) ? undefined : keyOfStore([...(sources?.keys() ?? [])][0] ?? '');
  return key ? projectAtKey(fleet, key) : undefined;
}

/** A store whose name came through git has no record yet. Past sessions show where else it may be in use. */
function unrecordedUser(fleet: Fleet, dir: string, user: Agent): Project | undefined {
  const { files } = fleet;
  const place = placeOf(fleet, user);
  if (user.isRoot || !isInOurFolder(files, user, dir) || !files.stat(dir)) return undefined;
  return files
    .list(join(user.configDir, 'projects'))
    .filter(({ name }) => name.endsWith(projectKey(`/${place}`)) && name !== projectKey(user.dir))
    .flatMap(({ name }) => dirsWithKey(files, name))
    .filter((twin) => storeOf(fleet, { ...user, dir: twin }) === dir)
    .map((twin) => ({ checkout: projectDirOf(files, resolve(twin, ...place.split('/').map(() => '..'))) }))
    .find((project) => kinshipWith(fleet, project) !== 'same');
}
