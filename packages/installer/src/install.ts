import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { fingerprint, portablePath, readText, toJsonText } from '@memfleet/files';
import {
  formatCommand,
  type HookSite,
  hookScript,
  isUneditedScript,
  MANIFEST_NAME,
  type Manifest,
  parseCommand,
  readManifest,
  SCRIPT_NAME,
} from '@memfleet/hooks';
import type { Draft } from '@memfleet/plan';
import { addHooks, type HookFields, removeHooks } from './settings-entries.ts';

/** Makes a site's script, manifest and settings entries deliver exactly these groups. */
export function installHooks(
  draft: Draft,
  site: HookSite,
  content: Pick<Manifest, 'groups' | 'distill'>,
): void {
  const { files } = draft;
  const [scriptFile, manifestFile] = [join(site.dir, SCRIPT_NAME), join(site.dir, MANIFEST_NAME)];
  const script = readText(files, scriptFile);
  const existing = readManifest(files, site.dir);
  const isOurs = script === undefined || isUneditedScript(scriptFile, script);
  if (!isOurs)
    draft.warn(`${portablePath(site.launchDir, scriptFile)} was edited by hand, and is left as it is.`);

  if (content.groups.length === 0) {
    if (existing) draft.remove(manifestFile);
    if (script !== undefined && isOurs) draft.remove(scriptFile);
  } else {
    if (isOurs && fingerprint(script ?? '') !== fingerprint(hookScript()))
      draft.write(scriptFile, hookScript());
    const launchDir = portablePath(files.realPath(site.dir), site.launchDir);
    const manifest = toJsonText({ version: 1, launchDir, ...content } satisfies Manifest);
    if (!isDeepStrictEqual(JSON.parse(manifest), existing)) draft.write(manifestFile, manifest);
  }

  const commands = content.groups.flatMap(({ name, hooks }) =>
    Array.from({ length: hooks }, (_, index) => formatCommand({ ...site, group: name, part: index + 1 })),
  );
  const isStale = ({ command }: HookFields) =>
    typeof command === 'string' &&
    parseCommand(command)?.subdir === site.subdir &&
    !commands.includes(command);
  removeHooks(draft, site.settingsFile, 'SessionStart', isStale);
  addHooks(draft, site.settingsFile, commands);
}
