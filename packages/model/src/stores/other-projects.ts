import { dirname, join, resolve } from 'node:path';
import { projectKey } from '@memfleet/client';
import { isSameDir } from '@memfleet/files';
import { projectDirOf } from '@memfleet/git';
import { type Project, readRecord } from '@memfleet/store';
import { sessionsStartedIn } from '@memfleet/transcripts';
import type { Agent, Fleet } from '../fleet/types.ts';
import { dirsWithKey, isInOurFolder, keyOfStore } from './default-stores.ts';
import { mainRootOf, placeOf, ROOT_PLACE, storeOf } from './identity.ts';
import { kinshipWith } from './project.ts';

/** A project outside the fleet that uses one of its stores too. */
export interface OtherProject {
  root: string;
  origin?: string;
  /** `key`: the client gives both paths one store. `setting`: the settings of both name it. */
  through: 'key' | 'setting';
  /** The records do not show whose store it is, or whether the two are one project. */
  isUnsure?: boolean;
}

/** `user` is any agent that uses the store. */
export function otherProjectOn(fleet: Fleet, dir: string, user: Agent): OtherProject | undefined {
  if (keyOfStore(dir)) {
    const root = projectWithSameKey(fleet, dir, user);
    return root ? { root, through: 'key' } : undefined;
  }
  const recorded = projectOnRecord(fleet, dir);
  const project = recorded ?? unrecordedUser(fleet, dir, user);
  const kinship = project && kinshipWith(fleet, project);
  if (!project || kinship === 'same') return undefined;
  const isUnsure = !recorded || kinship === 'unsure';
  return { root: project.checkout, origin: project.origin, through: 'setting', isUnsure };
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

function projectOnRecord(fleet: Fleet, dir: string): Project | undefined {
  const { owner, sources } = readRecord(fleet.files, dir) ?? {};
  // A root agent's store is not checked, because a user may give all their projects the same one.
  if (owner) return owner.place === ROOT_PLACE ? undefined : owner.project;
  // Format 1 names only the default store that the memories came from.
  const key = keyOfStore([...(sources?.keys() ?? [])][0] ?? '');
  const dirs = key ? dirsWithKey(fleet.files, key) : [];
  const checkout = dirs.find((one) => one === mainRootOf(fleet)) ?? dirs[0];
  return checkout ? { checkout } : undefined;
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
