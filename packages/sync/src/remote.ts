import { dirname, join, resolve } from 'node:path';
import { expandHome, MemfleetError, plural } from '@memfleet/base/files';
import type { Plan } from '@memfleet/history/plan';
import type { Environment, Fleet } from '@memfleet/model';
import { isPath } from './address.ts';
import {
  assertFleetName,
  certainFleets,
  chooseFleet,
  type RemoteFleet,
  signsOf,
  unrecordedSigns,
} from './fleet-id.ts';
import { FOUND_SECRET } from './git/failure.ts';
import type { Repository } from './git/repository.ts';
import { assertKeptApart, machineRemoteOf, ownRemoteOf } from './machine-remote.ts';
import { assertHasNoCode, assertNotProjects, readProject } from './project.ts';
import type { SyncState } from './state.ts';

export type Remote = NonNullable<SyncState['remote']>;

export interface RemoteOptions {
  /** A git URL or a path. It is remembered on this machine. */
  remote?: string;
  /** In place of `remote`, for a project that has no remote of its own. */
  machineRemote?: string;
  /** The id of the fleet to join or to start in the remote. It is remembered on this machine. */
  fleet?: string;
  /** Allows the project's own remote, which may be public. */
  allowProjectRemote?: boolean;
}

export interface Fetched {
  branch: string;
  /** The branch's newest commit, if it has any. */
  tip: string | undefined;
  /** This project's signs that the remote does not have for the fleet yet. */
  newSigns: string[];
  notes: Plan['notes'];
}

const REMOTE_VARIABLE = 'MEMFLEET_REMOTE';
const PREFIX = 'refs/heads/memfleet/';
const TAG_PREFIX = 'refs/tags/memfleet/';

/** The remote that a flag or the environment names, in the form in which it is remembered. */
export function namedRemote({ variables, home }: Environment, flag: string | undefined): string | undefined {
  const given = flag ?? (variables[REMOTE_VARIABLE] || undefined);
  if (given !== undefined && /^-|^\w+::|^$|\p{Cc}/u.test(given))
    throw new MemfleetError(`"${given}" is no git URL or path`, {
      code: 'usage',
      nextStep: 'Name a repository that your git can push to.',
    });
  return given && isPath(given) ? resolve(expandHome(given, home)) : given;
}

/** The remote, from a flag, the environment, the last sync or the machine. It is never read from the project's files. */
export function remoteUrlOf(
  fleet: Fleet,
  state: SyncState,
  options: RemoteOptions,
): Omit<Remote, 'branch'> | undefined {
  const { environment } = fleet;
  const url = options.machineRemote
    ? (ownRemoteOf(fleet) ?? options.machineRemote)
    : (namedRemote(environment, options.remote) ?? state.remote?.url ?? machineRemoteOf(environment));
  if (!url) return undefined;
  const mayBeProjects =
    options.allowProjectRemote || (url === state.remote?.url && state.remote.mayBeProjects) || undefined;
  return { url, mayBeProjects };
}

/** @internal The remote's fleets, and the commits of its other branches and tags. */
export async function list(
  { git }: Repository,
  url: string,
): Promise<{ fleets: RemoteFleet[]; otherTips: string[] }> {
  const listing = await git(['ls-remote', '--heads', '--tags', '--', url], { isRemote: true });
  const refs = [...`${listing}`.matchAll(/^(\w+)\t(.*)$/gm)].map(([, tip = '', ref = '']) => ({ tip, ref }));
  const below = (prefix: string) =>
    refs.flatMap(({ ref, tip }) => (ref.startsWith(prefix) ? { name: ref.slice(prefix.length), tip } : []));
  return {
    fleets: below(PREFIX).map(({ name: id, tip }) => ({
      id,
      tip,
      tags: below(`${TAG_PREFIX}${id}/`).map(({ name }) => name),
    })),
    otherTips: refs.flatMap(({ ref, tip }) =>
      ref.startsWith(PREFIX) || ref.startsWith(TAG_PREFIX) ? [] : tip,
    ),
  };
}

/** @internal Refuses the project's own repository, finds the fleet's branch in the remote, and fetches it. */
export async function fetchFleet(
  fleet: Fleet,
  repository: Repository,
  { url, mayBeProjects }: Omit<Remote, 'branch'>,
  state: SyncState,
  options: RemoteOptions,
): Promise<Fetched> {
  if (options.fleet !== undefined) assertFleetName(options.fleet);
  const remembered = state.remote?.url === url ? state.remote.branch : undefined;
  const project = await readProject(fleet, repository.git);
  if (!mayBeProjects) await assertNotProjects(fleet, repository.git, project, url);
  const { fleets, otherTips } = await list(repository, url);
  if (!mayBeProjects && !remembered) await assertHasNoCode(fleet, url, otherTips);

  const signs = signsOf(project);
  const branch =
    options.fleet ?? remembered ?? chooseFleet(signs, fleets, { id: state.remote?.branch, tip: state.head });
  const isMachines = url === (options.machineRemote ?? machineRemoteOf(fleet.environment));
  if (isMachines && options.fleet === undefined) assertKeptApart(fleet, branch);
  const own = fleets.find(({ id }) => id === branch);
  const found = {
    branch,
    newSigns: unrecordedSigns(signs, own ?? { id: branch, tags: [] }),
    // The remote for all projects is expected to have other fleets, so that needs no note.
    notes: !own && isMachines ? [] : notesOn(fleets, own, certainFleets(signs, fleets)),
  };
  if (!own || own.tip === state.head) return { ...found, tip: own?.tip };
  await repository.git(
    [
      'fetch',
      '--progress',
      '--no-tags',
      '--no-recurse-submodules',
      '--',
      url,
      `+${PREFIX}${branch}:refs/fetched`,
    ],
    { isRemote: true },
  );
  return { ...found, tip: await repository.text(['rev-parse', 'refs/fetched^{commit}']) };
}

function notesOn(fleets: RemoteFleet[], own: RemoteFleet | undefined, certain: RemoteFleet[]): Plan['notes'] {
  if (!own && fleets.length > 0)
    return [
      {
        level: 'info',
        message: `The remote has ${plural(fleets.length, 'other fleet')}, and this one is new to it. If one of them is this project, name its branch with --fleet.`,
      },
    ];
  return (own && certain.includes(own) ? certain : [])
    .filter((other) => other !== own)
    .map(({ id }) => ({
      level: 'warning',
      message: `The remote has a second fleet of this project, whose memories do not reach this machine. To join it, add --fleet ${id}.`,
    }));
}

const push = ({ git }: Repository, url: string, refspecs: string[], options: string[] = []) =>
  git(
    [
      'push',
      '--progress',
      '--no-follow-tags',
      '--no-signed',
      '--recurse-submodules=no',
      ...options,
      '--',
      url,
      ...refspecs,
    ],
    { isRemote: true },
  );

/**
 * @internal Pushes only if the branch is still at `tip`, where it was fetched. Only the commits that `tip` lacks were
 * searched for credentials.
 */
export async function pushFleet(
  repository: Repository,
  { url, branch }: Remote,
  commit: string,
  tip: string | undefined,
): Promise<void> {
  try {
    const ref = PREFIX + branch;
    await push(repository, url, [`${commit}:${ref}`], [`--force-with-lease=${ref}:${tip ?? ''}`]);
  } catch (error) {
    if (!(error instanceof MemfleetError) || !/\[(?:remote )?rejected\]/.test(error.message)) throw error;
    // The server may know a kind of credential that memfleet does not, and so cannot purge.
    if (FOUND_SECRET.test(error.message))
      throw new MemfleetError(error.message, {
        code: error.code,
        nextStep: `${error.nextStep}\nIf the server still refuses, delete ${join(dirname(repository.dir), 'state.json')}, and sync with --remote and --fleet ${branch}. That keeps today's memories, and drops the versions that were never pushed.`,
      });
    // Each server and each version of git words a lost race differently, so this looks at the branch.
    const now = await list(repository, url).catch(() => undefined);
    if (!now || now.fleets.find(({ id }) => id === branch)?.tip === tip) throw error;
    throw new MemfleetError('another machine pushed meanwhile', {
      code: 'changed-meanwhile',
      nextStep: 'Run `memfleet sync` again.',
    });
  }
}

/** @internal Lets later clones of this project find the fleet. The tags point to an empty commit, so they keep no memory. */
export async function recordSigns(
  repository: Repository,
  { url, branch }: Remote,
  signs: string[],
): Promise<void> {
  if (signs.length === 0) return;
  const tree = await repository.text(['mktree']);
  const who = 'memfleet <memfleet@localhost> 0 +0000';
  const commit = await repository.text(['hash-object', '-t', 'commit', '-w', '--stdin'], {
    input: `tree ${tree}\nauthor ${who}\ncommitter ${who}\n\nSay which project a fleet belongs to\n`,
  });
  const refspecs = signs.map((sign) => `${commit}:${TAG_PREFIX}${branch}/${sign}`);
  // The memories have arrived. If the server takes no tags, a later clone is asked which fleet is its own.
  await push(repository, url, refspecs).catch(() => {});
}
