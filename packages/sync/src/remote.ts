import { isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expandHome, fingerprint, isInside, MemfleetError, truePath } from '@memfleet/files';
import { firstCommitOf, inertGit } from '@memfleet/git';
import { AGENT_NAME, AGENT_NAME_RULE, type Fleet, mainRootOf } from '@memfleet/model';
import type { Repository } from './git/repository.ts';
import type { SyncState } from './state.ts';

export type Remote = NonNullable<SyncState['remote']>;

export interface RemoteOptions {
  /** A git URL or a path. It is remembered on this machine. */
  remote?: string;
  /** Names the fleet in the remote, in place of its first commit and its origin. */
  fleet?: string;
  /** Allows the project's own remote, which may be public. */
  allowProjectRemote?: boolean;
}

const REMOTE_VARIABLE = 'MEMFLEET_REMOTE';
const PREFIX = 'refs/heads/memfleet/';

const isPath = (url: string) => isAbsolute(url) || !/^[^/]+:/.test(url);

/** A repository's URL in a form that can be compared. It ignores the scheme, the user, the port and a final `.git`. */
function canonical({ files, environment }: Fleet, url: string, from: string): string {
  const bare = (name: string) => name.replace(/[/\\]*(?:\.git)?[/\\]*$/, '');
  if (url.startsWith('file://')) return bare(truePath(files, fileURLToPath(url)));
  if (isPath(url)) return bare(truePath(files, resolve(from, expandHome(url, environment.home))));
  return bare(
    url.replace(
      /^[\w+]+:\/\/(?:[^/]*@)?([^/:]*)(?::\d*)?|^(?:[^/:]*@)?([^/:]+):\/?/,
      (_, host, short) => host ?? `${short}/`,
    ),
  ).toLowerCase();
}

function remotesOfProject(fleet: Fleet): Map<string, string> {
  const lines =
    inertGit(fleet, fleet.root)('remote', '-v')?.matchAll(/^(\S+)\t(.*) \((fetch|push)\)/gm) ?? [];
  return new Map(
    [...lines].map(([, name, url = '', use]) => [`${name} ${use}`, canonical(fleet, url, fleet.root)]),
  );
}

/** The remote, from a flag, the environment or the last sync. It is never read from the project's files. */
export function remoteUrlOf(
  fleet: Fleet,
  state: SyncState,
  options: RemoteOptions,
): Omit<Remote, 'branch'> | undefined {
  const given = options.remote ?? (fleet.environment.variables[REMOTE_VARIABLE] || undefined);
  if (given !== undefined && /^-|^\w+::|^$|\p{Cc}/u.test(given))
    throw new MemfleetError(`"${given}" is no git URL or path`, {
      code: 'usage',
      nextStep: 'Name a repository that your git can push to.',
    });
  const url =
    given && isPath(given)
      ? resolve(expandHome(given, fleet.environment.home))
      : (given ?? state.remote?.url);
  if (!url) return undefined;
  const mayBeProjects =
    options.allowProjectRemote || (url === state.remote?.url && state.remote.mayBeProjects) || undefined;
  const target = canonical(fleet, url, fleet.root);
  const isProjects = () =>
    [...remotesOfProject(fleet).values()].includes(target) ||
    (isAbsolute(target) && isInside(mainRootOf(fleet), join(target)));
  if (!mayBeProjects && isProjects())
    throw new MemfleetError(
      `${url} is the project's own repository, where all who can read the project could read private memory`,
      {
        code: 'unsafe-change',
        nextStep: 'Name a private repository, or add --allow-project-remote.',
      },
    );
  return { url, mayBeProjects };
}

/**
 * Each fleet has a branch, named after the project's first commit and its origin. Either may be unknown: a shallow
 * clone has no first commit. Projects made from one template share a first commit, so where both parts are known, both
 * must match.
 */
function branchOf(fleet: Fleet, branches: string[], { fleet: name }: RemoteOptions): string {
  if (name !== undefined) {
    if (AGENT_NAME.test(name) && !/\.\.|\.$|\.lock$/.test(name)) return name;
    throw new MemfleetError(`"${name}" cannot name a fleet: ${AGENT_NAME_RULE}`, {
      code: 'usage',
      nextStep: 'Choose another name.',
    });
  }
  const origin = remotesOfProject(fleet).get('origin fetch');
  const own = [
    firstCommitOf(fleet, fleet.root)?.slice(0, 16),
    origin && !isAbsolute(origin) ? fingerprint(origin) : undefined,
  ];
  const refuse = (cause: string) =>
    new MemfleetError(cause, { code: 'usage', nextStep: 'Give it the same --fleet <name> on each machine.' });
  if (!own.some(Boolean))
    throw refuse('this project has no first commit and no origin by which other machines could know it');
  const fitting = branches.filter((branch) => {
    const parts = /^([0-9a-f]{16}|none)-([0-9a-f]{16}|none)$/.exec(branch)?.slice(1) ?? [];
    const known = parts.flatMap((part, at) => (part !== 'none' && own[at] ? part === own[at] : []));
    return known.length > 0 && known.every(Boolean);
  });
  const ownName = own.map((part) => part ?? 'none').join('-');
  if (fitting.length > 1 && !fitting.includes(ownName))
    throw refuse(`the remote has several fleets that could be this one: ${fitting.join(', ')}`);
  return fitting.length === 1 ? (fitting[0] as string) : ownName;
}

/** @internal Gives the fleet's branch in the remote, and its newest commit if it has any. */
export async function fetchFleet(
  fleet: Fleet,
  repository: Repository,
  { url }: Omit<Remote, 'branch'>,
  state: SyncState,
  options: RemoteOptions,
): Promise<{ branch: string; tip: string | undefined; others: number }> {
  const listing = await repository.git(['ls-remote', '--', url, `${PREFIX}*`], { isRemote: true });
  const tips = new Map(
    [...listing.toString().matchAll(/^(\w+)\trefs\/heads\/memfleet\/(.*)$/gm)].map(([, id, name]) => [
      name as string,
      id,
    ]),
  );
  const isRemembered = options.fleet === undefined && state.remote?.url === url;
  const branch = (isRemembered && state.remote?.branch) || branchOf(fleet, [...tips.keys()], options);
  const listed = tips.get(branch);
  const others = tips.size - Number(Boolean(listed));
  if (!listed || listed === state.head) return { branch, tip: listed, others };
  await repository.git(
    [
      'fetch',
      '--quiet',
      '--no-tags',
      '--no-recurse-submodules',
      '--',
      url,
      `+${PREFIX}${branch}:refs/fetched`,
    ],
    { isRemote: true },
  );
  return { branch, tip: await repository.text(['rev-parse', 'refs/fetched^{commit}']), others };
}

/** @internal */
export async function pushFleet(
  repository: Repository,
  { url, branch }: Remote,
  commit: string,
): Promise<void> {
  await repository.git(
    [
      'push',
      '--quiet',
      '--no-follow-tags',
      '--no-signed',
      '--recurse-submodules=no',
      '--',
      url,
      `${commit}:${PREFIX}${branch}`,
    ],
    { isRemote: true },
  );
}
