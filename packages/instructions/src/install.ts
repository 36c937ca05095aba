import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fingerprint, portablePath, readText, toJsonText } from '@memfleet/files';
import {
  ALLOW_READ,
  ALLOW_SHARED,
  formatCommand,
  type GeneratedCommand,
  type Group,
  type HookSite,
  hookScript,
  MANIFEST_NAME,
  type Manifest,
  manifestVersionFor,
  OLD_SCRIPT_NAME,
  readManifest,
  SCRIPT_NAME,
  scriptState,
} from '@memfleet/hooks';
import type { Draft } from '@memfleet/plan';
import { setHooks } from './settings-entries.ts';

/** Not `resume`: a resumed session still has the old output, and changed output would be added beside it. */
const SESSION_SOURCES = 'startup|clear|compact';

/**
 * Makes a site's script, manifest and settings entries deliver exactly these groups. The files that may be read stay
 * as they are unless `readable` is given.
 */
export function installHooks(
  draft: Draft,
  site: HookSite,
  { groups, distill, ...content }: Pick<Manifest, 'groups' | 'distill' | 'readable'>,
): void {
  const manifestFile = join(site.dir, MANIFEST_NAME);
  const existing = readManifest(draft.files, site.dir);
  const readable = content.readable ?? existing?.readable ?? [];
  const isNeeded = groups.length + readable.length > 0;
  const script = installScript(draft, site, isNeeded);

  if (isNeeded) {
    const manifest = toJsonText({
      version: manifestVersionFor(groups),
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
  const allowing = readable.map((path, index) => ({
    command: command(ALLOW_READ, index),
    if: `Read(**/${readPattern(posix.basename(path))})`,
  }));
  setHooks(draft, site, { event: 'SessionStart', matcher: SESSION_SOURCES }, printing);
  setHooks(draft, site, { event: 'SubagentStart', matcher }, forSubagents ? commandsOf(forSubagents) : []);
  setHooks(draft, site, { event: 'PreToolUse', matcher: 'Read' }, allowing);
  const sharing = groups.some(({ store }) => store) ? [{ command: command(ALLOW_SHARED, 0) }] : [];
  setHooks(draft, site, { event: 'PermissionRequest', matcher: 'Read|Edit|Write' }, sharing);
}

/** A Read rule is a gitignore pattern inside parentheses. `?` stands for a char that means something in either. */
export const readPattern = (path: string): string => path.replace(/[*[\]()\\]/g, '?');

/** Gives the name of the script that the settings must run. One that was edited by hand stays in use. */
function installScript(draft: Draft, site: HookSite, isNeeded: boolean): GeneratedCommand['script'] {
  const names = [SCRIPT_NAME, OLD_SCRIPT_NAME] as const;
  const states = names.map((name) => scriptState(draft.files, site.dir, name));
  const inUse = states.findIndex((state) => state !== 'absent');
  const edited = states[inUse] === 'edited' ? names[inUse] : undefined;
  if (edited) {
    const name = portablePath(site.launchDir, join(site.dir, edited));
    draft.warn(`${name} was edited by hand, and is left as it is. Delete it to get the current script.`);
    return edited;
  }

  const [file, oldFile] = names.map((name) => join(site.dir, name)) as [string, string];
  const text = readText(draft.files, file);
  if (states[1] === 'unedited') draft.remove(oldFile);
  if (!isNeeded && text !== undefined) draft.remove(file);
  if (isNeeded && fingerprint(text ?? '') !== fingerprint(hookScript())) draft.write(file, hookScript());
  return SCRIPT_NAME;
}
