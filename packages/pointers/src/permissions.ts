import { join } from 'node:path';
import { isInside, portablePath } from '@memfleet/base/files';
import { type Draft, editJsonFile } from '@memfleet/history/plan';
import { installHooks, readPattern } from '@memfleet/instructions';
import { type Agent, contextOf, type Fleet, hookSitesOf, showPath, withFiles } from '@memfleet/model';
import { OLD_SCRIPT_NAME, readManifest, scriptState } from '@memfleet/model/hook-script';
import { homePath } from './rewrite.ts';

/** Lets an agent read just this file outside its launch dir without asking. Returns whether that is a change. */
export function allowReading(draft: Draft, fleet: Fleet, agent: Agent, path: string): boolean {
  if (isInside(agent.dir, path)) return false;
  const site = hookSitesOf(fleet, agent).own;
  const allowed = contextOf(withFiles(fleet, draft.files), agent).settings.files.flatMap(
    ({ scope, data, path: file }) =>
      scope === 'project' || scope === 'flag' || file === site.settingsFile
        ? (data.permissions?.allow ?? [])
        : [],
  );
  const name = isInside(fleet.root, path) ? portablePath(agent.dir, path) : homePath(fleet, path);
  const rule = `Read(${name})`;
  if (allowed.includes('Read')) return false;
  if (name.startsWith('~/') && !readPattern(name).includes('?')) {
    if (!allowed.includes(rule)) editJsonFile(draft, site.settingsFile, ['permissions', 'allow', -1], rule);
    return !allowed.includes(rule);
  }

  // No permission rule can name this file in every clone, since a relative rule cannot leave the launch dir. So a hook
  // allows the read.
  if (scriptState(draft.files, site.dir, OLD_SCRIPT_NAME) === 'edited') {
    draft.warn(
      `${agent.name} will be asked before it reads ${showPath(fleet, path)}, since ${showPath(fleet, join(site.dir, OLD_SCRIPT_NAME))} was edited by hand.`,
    );
    return false;
  }
  const { groups = [], readable = [], distill } = readManifest(draft.files, site.dir) ?? {};
  if (readable.includes(name)) return false;
  installHooks(draft, site, { groups, readable: [...readable, name], distill });
  return true;
}
