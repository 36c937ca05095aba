import { join, resolve } from 'node:path';
import { decode, type FileView, isFile, memoize, memoizeWeakly, readText } from '@memfleet/files';
import {
  isUneditedScript,
  MANIFEST_NAME,
  pack,
  parseCommand,
  readManifest,
  resolvePrinted,
  SCRIPT_NAME,
} from '@memfleet/hooks';
import type { Place } from '../fleet/types.ts';
import type { HookRun, Variable } from './run.ts';

/** What one of memfleet's own hooks prints. Undefined for any other command, and for a script edited by hand. */
export function readGeneratedHook(place: Place, command: string, variable: Variable): HookRun | undefined {
  const parsed = parseCommand(command);
  if (!parsed) return undefined;
  const { files } = place;
  const dir = resolve(`${variable(parsed.base)}/${parsed.subdir}`);
  const absent = [SCRIPT_NAME, MANIFEST_NAME]
    .map((name) => join(dir, name))
    .filter((path) => !isFile(files, path));
  if (absent.length > 0) return { stdout: '', exitCode: 1, printed: [], missing: absent };

  const script = join(dir, SCRIPT_NAME);
  if (!isUnedited(files, script)) return undefined;
  const group = groupsIn(place)(dir).get(parsed.group);
  return {
    stdout: group?.parts[parsed.part - 1] ?? '',
    exitCode: 0,
    printed: group?.printed ?? [],
    missing: group?.missing ?? [],
    generated: { dir, group: parsed.group, omittedLines: group?.omittedLines ?? 0 },
  };
}

/** Every agent has the same script, so its checksum is taken once. */
const unedited = new WeakSet<Uint8Array>();

function isUnedited(files: FileView, script: string): boolean {
  const bytes = files.read(script) as Uint8Array;
  if (!unedited.has(bytes) && isUneditedScript(script, decode(bytes))) unedited.add(bytes);
  return unedited.has(bytes);
}

const groupsIn = memoizeWeakly((place: Place) =>
  memoize((dir: string) => packGroups(place.files, place.environment.home, dir)),
);

function packGroups(files: FileView, home: string, dir: string) {
  const { groups = [], launchDir = '' } = readManifest(files, dir) ?? {};
  const locate = (path: string) =>
    resolvePrinted(path, { launchDir: resolve(files.realPath(dir), launchDir), home });
  const packed = groups.map((group) => {
    const printed = group.files.map(({ path }) => locate(path)).filter((path) => isFile(files, path));
    const required = group.files.filter(({ optional }) => !optional).map(({ path }) => locate(path));
    const missing = required.filter((path) => !printed.includes(path));
    return [
      group.name,
      { ...pack(group, (path) => readText(files, locate(path))), printed, missing },
    ] as const;
  });
  return new Map(packed);
}
