import { basename, dirname, join, resolve } from 'node:path';
import {
  abbreviateHome,
  diskView,
  type FileView,
  isDir,
  isInside,
  listOf,
  MemfleetError,
  portablePath,
  selfAndAncestors,
} from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import { clientOf } from '../claude-code/index.ts';
import { type Environment, environmentOf } from '../environment.ts';
import { findAgents } from './agents.ts';
import { findConfig } from './config.ts';
import type { Fleet, Workspace } from './types.ts';

export interface LoadOptions {
  /** Any directory in the fleet. */
  dir: string;
  environment?: Environment;
  files?: FileView;
  /** Narrows commands to the agents of these names. */
  agents?: readonly string[];
  /** Overrides the config's `clientVersion`. */
  clientVersion?: string;
  /** Takes every agent to be started with `--bare`. */
  bare?: boolean;
}

export function loadFleet({
  dir,
  environment = environmentOf(),
  files = diskView({ limitsTotal: true }),
  ...options
}: LoadOptions): Fleet {
  const root = findRoot(files, dir);
  const { config = {}, file: configFile } = findConfig(files, root) ?? {};
  const client = clientOf(options.clientVersion ?? config.clientVersion);
  const workspace: Workspace = { root, files, environment, config, configFile, client };
  const { agents: found, passedOver } = findAgents(workspace);
  const agents = options.bare ? found.map((agent) => ({ ...agent, bare: true })) : found;

  return narrowedTo({ ...workspace, agents, selected: agents, passedOver }, options.agents);
}

/** The fleet with only the agents of these names selected. With no names it stays as it is. */
export function narrowedTo(fleet: Fleet, chosen: readonly string[] = []): Fleet {
  const names = fleet.agents.map(({ name }) => name);
  const unknown = chosen.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new MemfleetError(`no agent is named "${unknown}"`, {
      code: 'unknown-name',
      nextStep: `Choose from ${listOf(names, 20)}.`,
    });
  }
  return chosen.length > 0
    ? { ...fleet, selected: fleet.agents.filter(({ name }) => chosen.includes(name)) }
    : fleet;
}

/** The fleet with every agent selected. It is not copied if they are, since a copy has none of what is cached for it. */
export const widened = (fleet: Fleet): Fleet =>
  fleet.selected.length === fleet.agents.length ? fleet : { ...fleet, selected: fleet.agents };

/** The same agents over other files, such as those that a plan would leave. */
export const withFiles = (fleet: Fleet, files: FileView): Fleet => ({ ...fleet, files });

/** The git root. Outside git: the nearest config, else the directory that holds `agents/`, else `dir` itself. */
export function findRoot(files: FileView, dir: string): string {
  const start = files.realPath(resolve(dir));
  if (!isDir(files, start)) {
    throw new MemfleetError('is not a directory', {
      code: 'not-found',
      file: start,
      nextStep: 'Name a directory in your fleet.',
    });
  }
  const upwards = selfAndAncestors(start);
  const agentsDir = upwards.slice(0, 4).find((candidate) => basename(candidate) === 'agents');
  const holdsAgents = (candidate: string) => files.stat(join(candidate, 'agents')) !== undefined;
  return (
    gitRootOf(files, start) ??
    upwards.find((candidate) => findConfig(files, candidate)) ??
    (agentsDir && !holdsAgents(start) ? dirname(agentsDir) : start)
  );
}

/** A path as people know it: from the root of the fleet, else from the home. */
export function showPath(
  { root, environment }: Pick<Workspace, 'root' | 'environment'>,
  path: string,
): string {
  return isInside(root, path) ? portablePath(root, path) || '.' : abbreviateHome(path, environment.home);
}
