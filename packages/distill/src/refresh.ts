import { readText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { installHooks, shareHookScript } from '@memfleet/instructions';
import { type Agent, type Fleet, hookSitesOf, usedHookSitesOf, withFiles } from '@memfleet/model';
import {
  changedSources,
  FLEET_SCRIPT_NAME,
  type HookSite,
  readManifest,
  readScript,
  SCRIPT_NAME,
  scriptFile,
} from '@memfleet/model/hook-script';
import { corePath, readCore } from './core-file.ts';
import { deliver, withRoomToGrow } from './deliver.ts';
import { deliveriesOf, locate } from './sources.ts';

export interface StaleCore {
  site: HookSite;
  file: string;
  /** The sources that have changed, from the launch dir. */
  changed: string[];
  isHandEdited: boolean;
  /** Its hook notices the change, and delivers today's hard rules. */
  isFollowed: boolean;
}

export function staleCoresOf(fleet: Fleet, agent: Agent): StaleCore[] {
  const { files } = fleet;
  return usedHookSitesOf(fleet, agent).flatMap((site) => {
    const core = readCore(files, site);
    if (!core) return [];
    const sources = [...core.sources.keys()].flatMap((name) => {
      const text = readText(files, locate(fleet, site.launchDir, name));
      return text === undefined ? [] : [{ name, text }];
    });
    // A source that is gone is the finding of another rule.
    const changed = changedSources(core, sources).filter((name) =>
      sources.some((source) => source.name === name),
    );
    if (changed.length === 0) return [];
    const name = readManifest(files, site.dir)?.usesFleetScript ? FLEET_SCRIPT_NAME : SCRIPT_NAME;
    const { state, jobs } = readScript(files, scriptFile(files, site, name));
    const isFollowed = state === 'unedited' && jobs.includes('core') && !lacksRecipe(fleet, site);
    return [{ site, file: corePath(site), changed, isHandEdited: core.isHandEdited, isFollowed }];
  });
}

/** Whether the site prints a core that its hook could not make again, as with a manifest of version 1. */
export const lacksRecipe = (fleet: Fleet, site: HookSite): boolean =>
  (readManifest(fleet.files, site.dir)?.groups ?? []).some(
    ({ files, core }) =>
      !core && files.some(({ path }) => locate(fleet, site.launchDir, path) === corePath(site)),
  );

/**
 * Updates the generated hook in `dir` for its files and for this version of memfleet. It never replaces a user's hook
 * or turns a whole persona into a core, since the user must choose those.
 */
export function refreshHook(draft: Draft, fleet: Fleet, dir: string): void {
  const siteOf = (agent: Agent) => hookSitesOf(fleet, agent).all.find((site) => site.dir === dir);
  const now = { ...withFiles(fleet, draft.files), selected: fleet.agents.filter(siteOf) };
  const [site, manifest] = [now.selected.map(siteOf)[0], readManifest(draft.files, dir)];
  const delivery = deliveriesOf(now, () => []).find((one) => one.site.dir === dir);
  if (delivery) deliver(draft, now, delivery, { keepsWhole: true });
  else if (site && manifest)
    installHooks(draft, site, { ...manifest, groups: withRoomToGrow(draft, now, site, manifest.groups) });
  if (manifest?.usesFleetScript) shareHookScript(draft, now);
}
