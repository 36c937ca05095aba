import { dirname, join } from 'node:path';
import { isInside, unique, uniqueBy } from '@memfleet/base/files';
import { gitRootOf, leftOutOfClones } from '@memfleet/base/git';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, usedHookSitesOf, withFiles } from '@memfleet/model';
import {
  FLEET_SCRIPT,
  FLEET_SCRIPT_NAME,
  type HookSite,
  jobsOf,
  jobsOfFleetScriptUsers,
  MANIFEST_NAME,
  type Manifest,
  readManifest,
  readScript,
  scriptFile,
} from '@memfleet/model/hook-script';
import { editedScriptOf, installHooks, writeScript } from './install.ts';

interface Installed {
  site: HookSite;
  manifest: Manifest;
}

/**
 * Lets the selected agents share the repo's hook script where they can, and writes that script with the code that their
 * manifests need. Call this after `installHooks`, once for all the agents.
 */
export function shareHookScript(draft: Draft, before: Fleet): void {
  const fleet = withFiles(before, draft.files);
  const file = join(fleet.files.realPath(fleet.root), FLEET_SCRIPT);
  const script = readScript(fleet.files, file);
  if (script.state === 'edited') return;

  const installed = installedIn(fleet);
  const able = sitesThatCanShare(fleet, installed, file);
  const sharing = script.state === 'absent' && able.length < 2 ? [] : able;
  for (const { site, manifest } of installed.filter((one) => !sharing.includes(one)))
    if (manifest.usesFleetScript) installHooks(draft, site, { ...manifest, usesFleetScript: false });

  const needed = unique(sharing.flatMap(({ manifest }) => jobsOf(manifest)));
  // Unselected agents may run the script too. Finding them is slow, so it is done only if the script could lose a job.
  const mayShrink = script.jobs.some((job) => !needed.includes(job));
  const others = mayShrink ? jobsOfFleetScriptUsers(fleet.files, fleet.root) : [];
  const jobs = [...needed, ...others];
  // `print` is always included: a git merge can bring in a manifest that the script was not made for, and its files
  // must still arrive.
  writeScript(draft, dirname(file), FLEET_SCRIPT_NAME, jobs.length > 0 ? ['print', ...jobs] : []);

  const joining = sharing.filter(({ manifest }) => !manifest.usesFleetScript);
  for (const { site, manifest } of joining) installHooks(draft, site, { ...manifest, usesFleetScript: true });
  if (script.state === 'absent' && sharing.length > 0)
    draft.say(`Write one script for the agents' hooks, ${FLEET_SCRIPT}.`);
  if (script.state !== 'absent' && jobs.length === 0)
    draft.say(`Remove ${FLEET_SCRIPT}, which no hook runs.`);
}

const installedIn = (fleet: Fleet): Installed[] =>
  uniqueBy(
    fleet.selected.flatMap((agent) => usedHookSitesOf(fleet, agent)),
    ({ dir }) => dir,
  ).flatMap((site) => {
    const manifest = readManifest(fleet.files, site.dir);
    return manifest ? [{ site, manifest }] : [];
  });

/** A site's files and the script must be committed together, or a clone or branch would have one without the other. */
function sitesThatCanShare(fleet: Fleet, installed: Installed[], file: string): Installed[] {
  const { files } = fleet;
  const root = files.realPath(fleet.root);
  const isInRepo = (path: string) =>
    isInside(root, files.realPath(path)) && gitRootOf(files, dirname(files.realPath(path))) === root;
  const filesOf = ({ site }: Installed) => [file, site.settingsFile, join(site.dir, MANIFEST_NAME)];
  const candidates = installed.filter(
    (one) =>
      scriptFile(files, one.site, FLEET_SCRIPT_NAME) === file &&
      filesOf(one).every(isInRepo) &&
      !editedScriptOf(files, one.site),
  );
  const ignored = leftOutOfClones(fleet, unique(candidates.flatMap(filesOf)));
  return candidates.filter((one) => !filesOf(one).some((path) => ignored.has(path)));
}
