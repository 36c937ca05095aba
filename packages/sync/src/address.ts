import { isAbsolute, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expandHome, truePath, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import type { HistoryGit } from './git/run.ts';

/** Where a repository is, in a form that can be compared: without the scheme, the user, the port and a final `.git`. */
export interface Address {
  /** The host that ssh would connect to, then the one in the URL if that differs. None for a path on this machine. */
  hosts: string[];
  path: string;
  /** The path starts at a home directory on the host, as in `host:shop.git`. */
  isFromHome?: boolean;
  /** The host may be an ssh alias, and ssh could not resolve it. */
  isHostUnknown?: boolean;
}

export const isPath = (url: string): boolean => isAbsolute(url) || !/^[^/]+:/.test(url);

const bare = (name: string) => name.replace(/[/\\]*(?:\.git)?[/\\]*$/, '');
const URL_FORM = /^([\w+]+):\/\/(?:[^/]*@)?(\[[^\]]*\]|[^/:]*)(?::\d*)?\/?(.*)/s;
const SCP_FORM = /^()(?:[^/:]*@)?(\[[^\]]*\]|[^/:]+):\/?(.*)/s;

export async function addressOf(fleet: Fleet, git: HistoryGit, url: string): Promise<Address> {
  const { files, environment, root } = fleet;
  const [, scheme = '', host = '', path = ''] = URL_FORM.exec(url) ?? SCP_FORM.exec(url) ?? [];
  if (scheme === 'file' || isPath(url)) {
    const local = scheme === 'file' ? fileURLToPath(`file:///${path}`) : expandHome(url, environment.home);
    return { hosts: [], path: bare(truePath(files, resolve(root, local))) };
  }
  const real = !scheme || scheme.includes('ssh') ? await hostBehind(fleet, git, host) : host;
  return {
    hosts: unique([real ?? host, host].map((name) => name.toLowerCase())),
    path: bare(path).toLowerCase(),
    isFromHome: path.startsWith('~') || (!scheme && !url.includes(':/')),
    isHostUnknown: real === undefined,
  };
}

/**
 * `ssh -G` prints the config for a host, and connects to nothing. It is run as a git alias, so that it starts exactly
 * as git would start ssh.
 */
async function hostBehind(
  { environment }: Fleet,
  git: HistoryGit,
  host: string,
): Promise<string | undefined> {
  if (!/^\w[\w.-]*$/.test(host)) return undefined;
  const ask = async (...args: string[]) => `${await git(args, { isRemote: true }).catch(() => '')}`.trim();
  const ssh =
    environment.variables.GIT_SSH_COMMAND ||
    (await ask('config', 'core.sshCommand')) ||
    (environment.variables.GIT_SSH ? '"$GIT_SSH"' : 'ssh');
  return /^hostname (\S+)/m.exec(await ask('-c', `alias.ssh-config=!${ssh}`, 'ssh-config', '-G', host))?.[1];
}

export function mayBeSame(one: Address, other: Address): boolean {
  if (one.hosts.length === 0 || other.hosts.length === 0)
    return one.hosts.length === other.hosts.length && one.path === other.path;
  const hasHostInCommon = one.hosts.some((host) => other.hosts.includes(host));
  if (!hasHostInCommon && !one.isHostUnknown && !other.isHostUnknown) return false;
  return mayLeadTo(one, other) || mayLeadTo(other, one);
}

const stepsOf = ({ path }: Address) => `/${path.replace(/^~[^/]*\//, '')}`;

/** The home directory on the host is unknown, so a path from there matches any absolute path with the same ending. */
const mayLeadTo = (one: Address, other: Address) =>
  one.isFromHome && !other.isFromHome
    ? stepsOf(other).endsWith(stepsOf(one))
    : stepsOf(other) === stepsOf(one);

/** The URLs in the output of `git remote -v`, which has applied `insteadOf` and `pushInsteadOf`. */
export const urlsIn = (listing: string): { name: string; url: string; use: string }[] =>
  [...listing.matchAll(/^(\S+)\t(.*) \((fetch|push)\)/gm)].map(([, name = '', url = '', use = '']) => ({
    name,
    url,
    use,
  }));
