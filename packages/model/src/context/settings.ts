import { dirname } from 'node:path';
import { isInside, memoize, memoizeWeakly, pathIn, scalarText } from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import type { SettingSource } from '../fleet/config-types.ts';
import { readsSource } from '../fleet/launch.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { declaredHooks, MISPLACED } from '../hooks/declared.ts';
import {
  readSettingsFile,
  type SettingsData,
  type SettingsFile,
  type SettingsScope,
} from './settings-file.ts';

export interface Setting<Value> {
  value: Value;
  file: SettingsFile;
}

export interface Settings {
  /** The files that the client reads for one agent, highest priority first. */
  files: SettingsFile[];
  value<Key extends keyof SettingsData>(key: Key): Setting<NonNullable<SettingsData[Key]>> | undefined;
  /** A settings file's `env` beats the process's environment. */
  variable(name: string): string | undefined;
}

export function settingsOf(workspace: Workspace, agent: Agent): Settings {
  const from = (source: SettingSource, path: string | undefined) =>
    readsSource(agent, source) ? path : undefined;
  const candidates: [SettingsScope, string | undefined][] = [
    ...managedFiles(workspace).map((path): [SettingsScope, string] => ['managed', path]),
    ['flag', agent.settingsFile],
    ['root-local', from('local', rootLocalFile(workspace, agent))],
    ['local', from('local', pathIn(agent.dir, '.claude', 'settings.local.json'))],
    ['project', from('project', pathIn(agent.dir, '.claude', 'settings.json'))],
    ['user', from('user', pathIn(agent.configDir, 'settings.json'))],
  ];
  const files: SettingsFile[] = [];
  for (const [scope, path] of candidates) {
    const parsed = path && readSettingsFile(workspace.files, path);
    if (!path || !parsed || files.some((file) => file.path === path)) continue;
    files.push(
      asReadBy(workspace, { data: parsed.data, problem: parsed.problem, lineOf: parsed.lineOf, path, scope }),
    );
  }

  return {
    files,
    value(key) {
      for (const file of files) {
        const value = file.data[key];
        if (value !== undefined && value !== null) return { value, file };
      }
      return undefined;
    },
    variable(name) {
      for (const { data } of files) if (data.env?.[name] !== undefined) return scalarText(data.env[name]);
      return agent.launch?.env?.[name] ?? workspace.environment.variables[name];
    },
  };
}

/** Merges an object setting across all files. For each key, the file with the highest priority wins. */
export const mergedTable = <Value>(
  { files }: Settings,
  tableIn: (data: SettingsData) => Record<string, Value> | undefined,
): Map<string, Value> =>
  new Map(files.toReversed().flatMap(({ data }) => Object.entries(tableIn(data) ?? {})));

/** Highest priority first: the files of `managed-settings.d` in reverse order, then the main file. */
const managedFiles = memoizeWeakly(({ files, environment: { managedDir } }: Workspace) => [
  ...files
    .list(pathIn(managedDir, 'managed-settings.d'))
    .filter(({ name }) => /^[^.].*\.json$/.test(name))
    .map(({ name }) => pathIn(managedDir, 'managed-settings.d', name))
    .reverse(),
  pathIn(managedDir, 'managed-settings.json'),
]);

function rootLocalFile({ client, files, environment }: Workspace, agent: Agent): string | undefined {
  const root = projectDirOf(files, agent.dir);
  if (!client.rootLocalSettings || root === agent.dir || root === environment.home) return undefined;
  // The client must know that the repo is the user's own, which it cannot tell on Windows.
  const user = process.getuid?.();
  const isOwn = user !== undefined && (files.stat(root)?.owner ?? user) === user;
  return isOwn ? pathIn(root, '.claude', 'settings.local.json') : undefined;
}

function asReadBy({ client }: Workspace, file: SettingsFile): SettingsFile {
  const faulty = client.skipsFaultyHooks
    ? undefined
    : declaredHooks(file).find(({ flaw, isMisplaced }) => flaw || isMisplaced);
  if (!faulty) return file;
  const message = `Claude Code ${client.version} refuses a ${faulty.event} hook, as ${faulty.flaw ?? MISPLACED}`;
  return { ...file, data: {}, problem: { message, line: file.lineOf(faulty.jsonPath) } };
}

/** The part of an `AgentContext` that says which settings it reads. */
interface SettingsReader {
  fleet: Workspace;
  agent: Agent;
  settings: Settings;
}

/** Settings files between the root and the launch dir that the client does not read for this agent. */
export const unreadSettingsOf = memoizeWeakly(
  ({ fleet, agent, settings }: SettingsReader): SettingsFile[] => {
    const { files } = fleet;
    return [...settingsOnTheWay(fleet)(agent.dir), pathIn(agent.dir, 'settings.json')]
      .filter(
        (path) =>
          files.stat(path) &&
          !settings.files.some(
            (file) => file.path === path || files.realPath(file.path) === files.realPath(path),
          ),
      )
      .flatMap((path) => {
        const parsed = readSettingsFile(files, path);
        return parsed ? [{ ...parsed, path, scope: 'project' as const }] : [];
      });
  },
);

const settingsOnTheWay = memoizeWeakly(({ files, root }: Workspace) => {
  const from: (dir: string) => string[] = memoize((dir: string) => [
    ...['settings.json', 'settings.local.json']
      .map((name) => pathIn(dir, '.claude', name))
      .filter((path) => files.stat(path)),
    ...(dir !== root && isInside(root, dir) ? from(dirname(dir)) : []),
  ]);
  return from;
});

/** The settings file that reaches this agent and as few others as can be. It may not exist yet. */
export function ownSettingsFile(workspace: Workspace, agent: Agent): { path: string; scope: SettingsScope } {
  if (agent.settingsFile) return { path: agent.settingsFile, scope: 'flag' };
  if (agent.configDir !== workspace.environment.configDir)
    return { path: pathIn(agent.configDir, 'settings.json'), scope: 'user' };
  return { path: pathIn(agent.dir, '.claude', 'settings.json'), scope: 'project' };
}
