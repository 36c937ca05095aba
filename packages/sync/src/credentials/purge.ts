import { listOf, MemfleetError, plural, unique } from '@memfleet/base/files';
import type { Repository } from '../git/repository.ts';
import type { SyncPlan } from '../plan.ts';
import { pushFleet } from '../remote.ts';
import { readState, type SyncState, syncDirOf } from '../state.ts';
import type { SyncWork } from '../work.ts';
import { maskedBlobs, pathsWithCredentials } from './masked.ts';
import { nameOnly, rewrite } from './rewrite.ts';

type Past = Pick<SyncWork, 'state' | 'remote' | 'tip' | 'purge'>;

const COMMIT = /(?<=")[0-9a-f]{40}(?=")/g;
const commitsOf = ({ head, bases, arrivals }: SyncState) =>
  unique([
    head,
    ...Object.values(bases).map(({ commit }) => commit),
    ...arrivals.map(({ before }) => before),
  ]).filter((commit) => commit !== undefined);

/** The blobs of these revisions, each with one of its paths. */
async function blobsOf(repository: Repository, revisions: string[]): Promise<Map<string, string>> {
  const objects = await repository.text(['rev-list', '--objects', '--stdin'], {
    input: `${revisions.join('\n')}\n`,
  });
  if (!objects) return new Map();
  const typed = await repository.text(['cat-file', '--batch-check=%(objecttype) %(objectname) %(rest)'], {
    input: `${objects}\n`,
  });
  return new Map([...typed.matchAll(/^blob (\w+) (.*)/gm)].map(([, id = '', path = '']) => [id, path]));
}

/** Every blob in the repository, including those that no commit leads to. */
async function allBlobs(repository: Repository): Promise<string[]> {
  const listed = await repository.text(['cat-file', '--batch-all-objects', '--batch-check']);
  return listed.match(/^\w+(?= blob )/gm) ?? [];
}

/**
 * Returns the history that the sync continues from. Unpushed commits are always cleaned of credentials. That keeps old
 * credentials out of a new remote, and makes this history match what another machine's purge has pushed, so the two
 * still merge. With `purge`, the commits that the remote has are cleaned too. No ref in use is moved yet.
 */
export async function planPurge(
  repository: Repository,
  { state, remote, tip }: Past,
  { purge: isAsked = false }: { purge?: boolean },
): Promise<Omit<Past, 'remote'>> {
  const { blobs } = repository;
  const maskedOf = async (ids: string[]) => {
    await blobs.load(ids);
    return maskedBlobs(ids, blobs);
  };
  const until = isAsked ? undefined : tip;
  const since = (commits: string[]) => blobsOf(repository, until ? [...commits, `^${until}`] : commits);
  if (!isAsked) {
    const unpushed =
      remote && state.head && state.head !== tip ? await since([state.head]) : new Map<string, string>();
    const count =
      (await maskedOf([...unpushed.keys()])).size + pathsWithCredentials([...unpushed.values()]).length;
    if (count === 0) return { state, tip };
  }

  const commits = unique([...commitsOf(state), ...(isAsked && tip ? [tip] : [])]);
  const paths = commits.length > 0 ? await since(commits) : new Map<string, string>();
  const masked = await maskedOf(isAsked ? await allBlobs(repository) : [...paths.keys()]);
  const badNames = pathsWithCredentials([...paths.values()]);
  const inUse = [...badNames, ...[...masked.keys()].flatMap((id) => paths.get(id) ?? [])];
  const copies =
    inUse.length > 0 ? await rewrite(repository, commits, until, masked) : new Map<string, string>();
  const newTip = tip && (copies.get(tip) ?? tip);
  return {
    state: JSON.parse(JSON.stringify(state).replace(COMMIT, (commit) => copies.get(commit) ?? commit)),
    tip: newTip,
    purge: {
      versions: masked.size + badNames.length,
      paths: unique(inUse).sort(),
      oldTip: newTip === tip ? undefined : tip,
      isAsked,
    },
  };
}

/** @internal Adds to a plan what its purge does. */
export function withPurge(plan: SyncPlan, { purge, remote, locals }: SyncWork): SyncPlan {
  if (!purge) return plan;
  const { versions, paths, oldTip, isAsked } = purge;
  if (versions === 0)
    return {
      ...plan,
      notes: [...plan.notes, { level: 'info', message: 'The history has no credential to purge.' }],
    };
  const named = paths.map((path) =>
    path.replace(/^[^/]+/, (key) => locals.find(({ store }) => store.key === key)?.store.name ?? key),
  );
  const summary = [
    `Put stars for the credentials in ${plural(versions, 'version')} of files in this machine's history${named.length > 0 ? `: ${listOf(named, 20)}` : ''}. No undo brings those values back.`,
    ...(oldTip && remote
      ? [`Replace the branch memfleet/${remote.branch} of ${remote.url} with that history.`]
      : []),
  ];
  const message = isAsked
    ? 'Revoke these credentials all the same. A server may keep the old commits for a while, and so do its backups and clones.'
    : 'If a remote ever had these credentials, revoke them all the same.';
  return {
    ...plan,
    summary: [...summary, ...plan.summary],
    notes: [...plan.notes, { level: 'warning', message }],
    isUpToDate: false,
  };
}

/** @internal The lease lets the push through only if no other machine has pushed since the plan. */
export async function replaceRemote({ repository, remote, tip, purge }: SyncWork): Promise<void> {
  if (!remote || !tip || !purge?.oldTip) return;
  try {
    await pushFleet(repository, remote, tip, purge.oldTip);
  } catch (error) {
    if (!(error instanceof MemfleetError)) throw error;
    throw new MemfleetError(error.message, {
      code: error.code,
      nextStep:
        error.code === 'changed-meanwhile'
          ? 'Run `memfleet sync --purge` again.'
          : 'Nothing was purged. Allow forced pushes to that branch, or make the remote anew, and run the command again.',
    });
  }
}

/** @internal Deletes every object that the saved state does not lead to: the history from before the purge. */
export async function pruneHistory({ fleet, repository, purge }: SyncWork): Promise<void> {
  if (!purge?.versions) return;
  const state = readState(syncDirOf(fleet));
  const refs = new Map(commitsOf(state).map((commit) => [`refs/kept/${commit}`, commit]));
  if (state.head) refs.set('refs/heads/history', state.head);
  await nameOnly(repository, 'refs/', refs);
  await repository.git(['reflog', 'expire', '--expire=now', '--all']);
  await repository.git(['gc', '--quiet', '--prune=now']);
}
