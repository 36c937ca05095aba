import { basename, dirname, isAbsolute, resolve, sep } from 'node:path';
import { expandHome, memoizeWeakly, pathIn } from '@memfleet/base/files';
import { inertGit, projectDirOf } from '@memfleet/base/git';
import { INDEX_NAME, projectKey } from '../claude-code/index.ts';
import { type Reader, readPlainDocument } from '../documents.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { capIndex, type Index } from '../store/index.ts';
import { namedFolderOf } from '../transcripts/index.ts';
import type { Setting, Settings } from './settings.ts';
import type { SettingsFile } from './settings-file.ts';
import type { Switches } from './switches.ts';

export interface AutoMemory {
  /** Where the client keeps this agent's auto-memory, or would if it were on. */
  dir: string;
  /** Why auto-memory is off, if it is. */
  offBecause: string | undefined;
  /** Why the store cannot be read although auto-memory is on. */
  blockedBecause: string | undefined;
  /** The `autoMemoryDirectory` with the highest priority. It is `usable` only if it is absolute or starts with `~/`. */
  setting: (Setting<string> & { usable: boolean }) | undefined;
}

export function defaultMemoryDir({ files, environment }: Workspace, agent: Agent): string {
  const folder = namedFolderOf(environment, agent) ?? projectKey(projectDirOf(files, agent.dir));
  return pathIn(agent.configDir, 'projects', folder, 'memory');
}

export function memoryOf(
  workspace: Workspace,
  agent: Agent,
  settings: Settings,
  switches: Switches,
): AutoMemory {
  const file = settings.files.find(
    ({ data, scope }) =>
      data.autoMemoryDirectory !== undefined &&
      (scope !== 'project' || workspace.client.memoryDirInProjectSettings),
  );
  const value = file?.data.autoMemoryDirectory ?? '';
  const usable = isAbsolute(value) || (value.length > 2 && ['~/', `~${sep}`].includes(value.slice(0, 2)));
  return {
    // The client normalises a configured path to Unicode NFC.
    dir: usable
      ? resolve(expandHome(value, workspace.environment.home)).normalize()
      : defaultMemoryDir(workspace, agent),
    offBecause: agent.bare ? 'the agent starts with --bare' : switches.memory[0]?.because,
    blockedBecause:
      usable && file && blocksOutsideReads(workspace, settings) && isCommitted(workspace, file)
        ? BLOCKED
        : undefined,
    setting: file && { value, file, usable },
  };
}

const BLOCKED =
  'permissions.blockReadsOutsideWorkingDirectories is set, and a committed settings file names the store';

/** True in any settings file is enough: another file cannot set it back to false. */
export const blocksOutsideReads = ({ client }: Workspace, { files }: Settings): boolean =>
  client.blocksOutsideReads &&
  files.some(({ data }) => data.permissions?.blockReadsOutsideWorkingDirectories === true);

const isCommitted = (workspace: Workspace, { scope, path }: SettingsFile) =>
  scope === 'project' ||
  (['local', 'root-local'].includes(scope) &&
    Boolean(inertGit(workspace, dirname(path))('ls-files', '--', basename(path))));

const capOnce = memoizeWeakly(({ visible }: { visible: string }) => capIndex(visible));

/** The index of an auto-memory store. */
export function readIndex(reader: Reader, dir: string): Index | undefined {
  const document = readPlainDocument(reader, pathIn(dir, INDEX_NAME));
  return document && capOnce(document);
}
