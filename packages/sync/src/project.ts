import { isInside, MemfleetError, memoize, unique } from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import { type Fleet, mainRootOf } from '@memfleet/model';
import { type Address, addressOf, mayBeSame, urlsIn } from './address.ts';
import { askProject, type HistoryGit } from './git/run.ts';

/** What git says about the project. All of it is empty outside a checkout. */
export interface Project {
  /** Unknown in an empty repo, and in a shallow clone. */
  firstCommit?: string;
  origin?: Address;
  remotes: Address[];
  /** git's error, if it could not list the remotes. */
  failure?: string;
}

export async function readProject(fleet: Fleet, git: HistoryGit): Promise<Project> {
  if (!gitRootOf(fleet.files, fleet.root)) return { remotes: [] };
  const listing = await askProject(fleet, 'remote', '-v').catch((error: Error) => error);
  if (typeof listing !== 'string') return { remotes: [], failure: listing.message };
  const urls = urlsIn(listing);
  const locate = memoize((url: string) => addressOf(fleet, git, url));
  const origin = urls.find(({ name, use }) => name === 'origin' && use === 'fetch');
  const ask = async (...args: string[]) => (await askProject(fleet, ...args).catch(() => '')).trim();
  const isWhole = (await ask('rev-parse', '--is-shallow-repository')) === 'false';
  return {
    firstCommit:
      (isWhole && (await ask('rev-list', '--max-parents=0', '--first-parent', 'HEAD', '--'))) || undefined,
    origin: origin && (await locate(origin.url)),
    remotes: await Promise.all(urls.map(({ url }) => locate(url))),
  };
}

const refusal = (cause: string, nextStep = 'Name a private repository, or add --allow-project-remote.') =>
  new MemfleetError(cause, { code: 'unsafe-change', nextStep });
const HARM = 'where all who can read the project could read private memory';

/** Throws if git would connect to what may be the project's own repository. This check contacts no server. */
export async function assertNotProjects(
  fleet: Fleet,
  git: HistoryGit,
  { remotes, failure }: Project,
  url: string,
): Promise<void> {
  if (failure)
    throw refusal(
      `git cannot tell whether ${url} is the project's own repository: ${failure}`,
      'Mend that, then run the command again. If you know that the repository is private, add --allow-project-remote.',
    );
  const listing = await git(['-c', `remote.memfleet.url=${url}`, 'remote', '-v'], { isRemote: true });
  const rewritten = urlsIn(`${listing}`).flatMap((one) => (one.name === 'memfleet' ? one.url : []));
  for (const spelling of unique([url, ...rewritten])) {
    const target = await addressOf(fleet, git, spelling);
    // If the project is the home directory, nearly every path is inside it. That matters only if the home directory is
    // a git repo.
    const isPlainHome = isInside(fleet.root, fleet.environment.home) && !gitRootOf(fleet.files, fleet.root);
    const isInProject = !isPlainHome && target.hosts.length === 0 && isInside(mainRootOf(fleet), target.path);
    if (isInProject || remotes.some((remote) => mayBeSame(remote, target)))
      throw refusal(`${url} is the project's own repository, ${HARM}`);
  }
}

/**
 * Throws if the remote has the project's commits. That catches a redirect, a second host name or a fork, which the URL
 * would not show.
 */
export async function assertHasNoCode(fleet: Fleet, url: string, remoteTips: string[]): Promise<void> {
  if (remoteTips.length === 0 || !gitRootOf(fleet.files, fleet.root)) return;
  const own = new Set((await askProject(fleet, 'for-each-ref', '--format=%(objectname)')).split('\n'));
  if (remoteTips.some((tip) => own.has(tip)))
    throw refusal(`${url} has this project's commits, so it may be the project's own repository, ${HARM}`);
}
