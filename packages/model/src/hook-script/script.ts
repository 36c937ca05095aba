import { join } from 'node:path';
import {
  decode,
  type FileView,
  fingerprint,
  memoizeWeakly,
  pathIn,
  refuseNewerFormat,
  selfAndAncestors,
} from '@memfleet/base/files';
import { JOBS, type Job } from './jobs.ts';

/** CommonJS, because Node refuses to load an ES module from a path with a backslash in it. */
export const SCRIPT_NAME = 'hook.cjs';
/** The script's name in format 1. */
export const OLD_SCRIPT_NAME = 'hook.mjs';
/** The one script of a repo with several sites. It is told which manifest to read. */
export const FLEET_SCRIPT_NAME = 'fleet.cjs';
/** Its path from the repo's root. */
export const FLEET_SCRIPT = `.claude/memfleet/${FLEET_SCRIPT_NAME}`;
export type ScriptName = typeof SCRIPT_NAME | typeof OLD_SCRIPT_NAME | typeof FLEET_SCRIPT_NAME;

/** Raise it whenever the runtime prints something else for the same files. */
export const FORMAT = 5;
const STAMP = /^\uFEFF?\/\/ memfleet hook, format (\d+), checksum (\w+)\r?\n(?=\/\/ Jobs: (.*)|)/;

export interface Script {
  /** `unedited` means that some memfleet wrote it and nobody has changed it since. */
  state: 'absent' | 'unedited' | 'edited';
  format: number;
  /** A script before format 4 does not list them, and counts as having all. */
  jobs: Job[];
}

/** Many agents run the same script, so its checksum is taken once. */
const parseScript = memoizeWeakly((bytes: Uint8Array): Script => {
  const text = decode(bytes);
  const [stamp, format = 0, checksum, listed] = STAMP.exec(text) ?? [];
  return {
    state: stamp && checksum === fingerprint(text.slice(stamp.length)) ? 'unedited' : 'edited',
    format: Number(format),
    jobs: JOBS.filter((job) => listed?.split(', ').includes(job) ?? true),
  };
});

export function readScript(files: FileView, file: string): Script {
  const bytes = files.read(file);
  if (!bytes) return { state: 'absent', format: 0, jobs: [] };
  const script = parseScript(bytes);
  refuseNewerFormat(file, script.format, FORMAT);
  return script;
}

export const scriptState = (files: FileView, dir: string, name: ScriptName): Script['state'] =>
  readScript(files, join(dir, name)).state;

/** Where a hook's command looks for the repo's script, given the value of its variable. */
function findFleetScript(files: FileView, baseDir: string): string {
  const scriptIn = (dir: string) => pathIn(dir, ...FLEET_SCRIPT.split('/'));
  const endsSearch = (dir: string) => files.stat(scriptIn(dir)) ?? files.stat(pathIn(dir, '.git'));
  return scriptIn(selfAndAncestors(files.realPath(baseDir)).find(endsSearch) ?? baseDir);
}

/** The file that a site's hooks run, if their command names this script. */
export function scriptFile(
  files: FileView,
  { dir, subdir }: { dir: string; subdir: string },
  name: ScriptName,
): string {
  if (name !== FLEET_SCRIPT_NAME) return join(dir, name);
  return findFleetScript(files, join(dir, ...subdir.split('/').map(() => '..')));
}
