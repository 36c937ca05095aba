import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type FileView, fingerprint, portablePath, readText, toJsonText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import {
  ALLOW_READ,
  ALLOW_SHARED,
  FLEET_SCRIPT_NAME,
  formatCommand,
  type Group,
  type HookSite,
  hookScript,
  type Job,
  jobsOf,
  MANIFEST_NAME,
  type Manifest,
  manifestVersionFor,
  OLD_SCRIPT_NAME,
  readManifest,
  readScript,
  SCRIPT_NAME,
  type ScriptName,
  scriptFile,
  scriptState,
} from '@memfleet/model/hook-script';
import { setHooks } from './settings-entries.ts';

/** Not `resume`: a resumed session still has the old output, and changed output would be added beside it. */
const SESSION_SOURCES = 'startup|clear|compact';

/**
 * Makes a site's script, manifest and settings entries deliver exactly these groups. The files that may be read stay
 * as they are unless `readable` is given. It never writes the repo's script: `shareHookScript` does that afterwards.
 */
export function installHooks(
  draft: Draft,
  site: HookSite,
  { groups, distill, ...content }: Pick<Manifest, 'groups' | 'distill' | 'readable' | 'usesFleetScript'>,
): void {
  const manifestFile = join(site.dir, MANIFEST_NAME);
  const existing = readManifest(draft.files, site.dir);
  const readable = content.readable ?? existing?.readable ?? [];
  const jobs = jobsOf({ groups, readable });
  const script = installScript(
    draft,
    site,
    jobs,
    Boolean(content.usesFleetScript ?? existing?.usesFleetScript),
  );

  if (jobs.length > 0) {
    const usesFleetScript = script === FLEET_SCRIPT_NAME;
    const manifest = toJsonText({
      version: manifestVersionFor(groups, usesFleetScript),
      usesFleetScript: usesFleetScript || undefined,
      launchDir: portablePath(draft.files.realPath(site.dir), site.launchDir),
      groups,
      readable: readable.length > 0 ? readable : undefined,
      distill,
    } satisfies Manifest);
    if (!isDeepStrictEqual(JSON.parse(manifest), existing)) draft.write(manifestFile, manifest);
  } else if (existing) draft.remove(manifestFile);

  const command = (group: string, index: number) =>
    formatCommand({ ...site, script, group, part: index + 1 });
  const commandsOf = ({ name, hooks }: Group) =>
    Array.from({ length: hooks }, (_, index) => ({ command: command(name, index) }));
  const printing = groups.filter(({ subagents }) => !subagents).flatMap(commandsOf);
  const forSubagents = groups.find(({ subagents }) => subagents);
  const matcher = forSubagents?.subagents?.join('|') ?? '';
  // `setHooks` never changes an existing entry's matcher, so the entry for the old subagent types is removed first.
  if (matcher !== existing?.groups.find(({ subagents }) => subagents)?.subagents?.join('|'))
    setHooks(draft, site, { event: 'SubagentStart', matcher }, []);
  // The condition grants nothing. It only keeps Node from starting for every other Read.
  const allowingReads = readable.map((path, index) => ({
    command: command(ALLOW_READ, index),
    if: `Read(**/${readPattern(posix.basename(path))})`,
  }));
  setHooks(draft, site, { event: 'SessionStart', matcher: SESSION_SOURCES }, printing);
  setHooks(draft, site, { event: 'SubagentStart', matcher }, forSubagents ? commandsOf(forSubagents) : []);
  setHooks(draft, site, { event: 'PreToolUse', matcher: 'Read' }, allowingReads);
  const allowingSharedStore = groups.some(({ store }) => store)
    ? [{ command: command(ALLOW_SHARED, 0) }]
    : [];
  setHooks(draft, site, { event: 'PermissionRequest', matcher: 'Read|Edit|Write' }, allowingSharedStore);
}

/** A Read rule is a gitignore pattern inside parentheses. `?` stands for a char that means something in either. */
export const readPattern = (path: string): string => path.replace(/[*[\]()\\]/g, '?');

/** A site keeps using the repo's script while that script has all the jobs that it needs, or was edited by hand. */
function canUseFleetScript(draft: Draft, site: HookSite, jobs: Job[]): boolean {
  const file = scriptFile(draft.files, site, FLEET_SCRIPT_NAME);
  const script = readScript(draft.files, file);
  if (script.state === 'edited') warnOfEdit(draft, site, file);
  return script.state === 'edited' || jobs.every((job) => script.jobs.includes(job));
}

/** Returns the name of the script that the settings must run. A script that was edited by hand stays in use. */
function installScript(draft: Draft, site: HookSite, jobs: Job[], wantsFleetScript: boolean): ScriptName {
  const edited = editedScriptOf(draft.files, site);
  if (edited) {
    warnOfEdit(draft, site, join(site.dir, edited));
    return edited;
  }

  const name = wantsFleetScript && canUseFleetScript(draft, site, jobs) ? FLEET_SCRIPT_NAME : SCRIPT_NAME;
  if (scriptState(draft.files, site.dir, OLD_SCRIPT_NAME) === 'unedited')
    draft.remove(join(site.dir, OLD_SCRIPT_NAME));
  writeScript(draft, site.dir, SCRIPT_NAME, name === SCRIPT_NAME ? jobs : []);
  return name;
}

/** The name of the site's own script, if that was edited by hand. */
export function editedScriptOf(files: FileView, { dir }: HookSite): ScriptName | undefined {
  const names = [SCRIPT_NAME, OLD_SCRIPT_NAME] as const;
  const inUse = names.find((name) => scriptState(files, dir, name) !== 'absent');
  return inUse && scriptState(files, dir, inUse) === 'edited' ? inUse : undefined;
}

/** A script with no jobs is removed. */
export function writeScript(
  draft: Draft,
  dir: string,
  name: Parameters<typeof hookScript>[0],
  jobs: Job[],
): void {
  const file = join(dir, name);
  const text = readText(draft.files, file);
  if (jobs.length === 0) {
    if (text !== undefined) draft.remove(file);
  } else if (fingerprint(text ?? '') !== fingerprint(hookScript(name, jobs)))
    draft.write(file, hookScript(name, jobs));
}

const warnOfEdit = (draft: Draft, { launchDir }: HookSite, file: string) =>
  draft.warn(
    `${portablePath(launchDir, file)} was edited by hand, and is left as it is. Delete it to get the current script.`,
  );
