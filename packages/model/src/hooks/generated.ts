import { join, resolve } from 'node:path';
import { isFile, memoize, memoizeWeakly, readText } from '@memfleet/base/files';
import type { Workspace } from '../fleet/types.ts';
import {
  type Group,
  MANIFEST_NAME,
  OLD_SCRIPT_NAME,
  outputOf,
  parseCommand,
  readManifest,
  readScript,
  resolvePrinted,
  type Script,
  scriptFile,
  stdoutFor,
} from '../hook-script/index.ts';
import type { DeclaredHook } from './declared.ts';
import type { HookRun, Variable } from './run.ts';

/**
 * What one of memfleet's own hooks prints. Undefined for any other command, for a script edited by hand, and for one of
 * format 1, which lint asks to upgrade.
 */
export function readGeneratedHook(
  workspace: Workspace,
  hook: DeclaredHook,
  variable: Variable,
): HookRun | undefined {
  const parsed = parseCommand(hook.command);
  if (!parsed) return undefined;
  const { files } = workspace;
  const dir = resolve(`${variable(parsed.base)}/${parsed.subdir}`);
  const file = scriptFile(files, { dir, subdir: parsed.subdir }, parsed.script);
  const absent = [file, join(dir, MANIFEST_NAME)].filter((path) => !isFile(files, path));
  if (absent.length > 0) return { stdout: '', exitCode: 1, printed: [], missing: absent };

  if (readScript(files, file).state === 'edited' || parsed.script === OLD_SCRIPT_NAME) return undefined;
  const group = groupsIn(workspace)(file)(dir).get(parsed.group);
  return {
    stdout: group?.stdoutOf(parsed.part) ?? '',
    exitCode: 0,
    printed: group?.printed ?? [],
    missing: group?.missing ?? [],
    generated: {
      dir,
      group: parsed.group,
      omittedLines: group?.omittedLines ?? 0,
      files: group?.named ?? [],
      store: group?.store,
    },
  };
}

const groupsIn = memoizeWeakly((workspace: Workspace) =>
  memoize((file: string) =>
    memoize((dir: string) => packGroups(workspace, readScript(workspace.files, file), dir)),
  ),
);

function packGroups({ files, environment: { home } }: Workspace, script: Script, dir: string) {
  const { groups = [], launchDir = '' } = readManifest(files, dir) ?? {};
  const locate = (path: string) =>
    resolvePrinted(path, { launchDir: resolve(files.realPath(dir), launchDir), home });
  const read = (path: string) => readText(files, locate(path));
  const makesCores = script.jobs.includes('core');
  /**
   * The files that must exist. The hook can rebuild a core from its sources, so it needs those and not the stored core.
   */
  const neededBy = ({ files: own, core }: Group) =>
    own.flatMap(({ path, optional }) =>
      optional ? [] : makesCores && path === core?.path ? core.sources : path,
    );
  const packed = groups.map((group) => {
    const named = group.files.map(({ path }) => locate(path));
    const printed = named.filter((path) => isFile(files, path));
    const missing = neededBy(group)
      .map(locate)
      .filter((path) => !isFile(files, path));
    const { parts, omittedLines } = outputOf(group, read, script);
    const stdoutOf = (part: number) => stdoutFor(group, parts[part - 1]);
    return [
      group.name,
      { stdoutOf, omittedLines, named, printed, missing, store: group.store && locate(group.store) },
    ] as const;
  });
  return new Map(packed);
}
