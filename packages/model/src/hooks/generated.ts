import { join, resolve, sep } from 'node:path';
import { isFile, memoize, memoizeWeakly, readText } from '@memfleet/files';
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
} from '@memfleet/hooks';
import type { Workspace } from '../fleet/types.ts';
import type { DeclaredHook } from './declared.ts';
import type { HookRun, Variable } from './run.ts';

/** What one of memfleet's own hooks prints. Undefined for any other command, and for a script edited by hand. */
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
  if (absent.length > 0 || whyOldHookFails(hook, files.realPath(dir)))
    return { stdout: '', exitCode: 1, printed: [], missing: absent };

  if (readScript(files, file).state === 'edited') return undefined;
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

/** Why a hook that runs a script of format 1 from `dir` cannot start, if it cannot. */
export function whyOldHookFails({ command, isPowerShell }: DeclaredHook, dir: string): string | undefined {
  if (parseCommand(command)?.script !== OLD_SCRIPT_NAME) return undefined;
  if (isPowerShell) return 'PowerShell does not expand its variable';
  return sep === '/' && dir.includes('\\') ? 'Node cannot load it from a path with a backslash' : undefined;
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
  const makesCores = script.format > 1 && script.jobs.includes('core');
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
