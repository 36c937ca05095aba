import { join } from 'node:path';
import { firstFreeName, isFile, isInside, listOf, MemfleetError } from '@memfleet/base/files';
import { unnamedSourcesOf, type Withdrawn, withdrawCore, withdrawStyle } from '@memfleet/distill';
import { Draft, type Plan } from '@memfleet/history/plan';
import { contextOf, type Fleet, hookSitesOf, showPath } from '@memfleet/model';
import {
  BRIEF_SCRIPT,
  briefScriptState,
  FLEET_SCRIPT_NAME,
  MANIFEST_NAME,
  OLD_SCRIPT_NAME,
  readManifest,
  SCRIPT_NAME,
  scriptState,
} from '@memfleet/model/hook-script';
import { locate, type Site, sitesOf } from './sites.ts';
import { adviceIn, indexTakenFrom } from './store-uses.ts';

/** A file whose text a hook or a style gave the site's readers, and which must still reach them. */
export interface Printed {
  site: Site;
  path: string;
}

const SCRIPTS = [SCRIPT_NAME, OLD_SCRIPT_NAME, FLEET_SCRIPT_NAME] as const;

/** Refuses if a generated script was edited by hand, since what it gives an agent is then unknown. */
export function assertNoEditedScript(fleet: Fleet): void {
  const { files, root } = fleet;
  const file =
    briefScriptState(files, join(root, BRIEF_SCRIPT)) === 'edited'
      ? join(root, BRIEF_SCRIPT)
      : sitesOf(fleet).flatMap(({ dir }) =>
          SCRIPTS.filter((name) => scriptState(files, dir, name) === 'edited').map((name) => join(dir, name)),
        )[0];
  if (!file) return;
  throw new MemfleetError('was edited by hand, and may give an agent something that nothing else does', {
    code: 'unsafe-change',
    file,
    nextStep: 'Move what you added to a hook of your own, delete this file, and run the command again.',
  });
}

/** Removes the scripts, manifests, cores and copies in styles. Text that only a copy has gets a file of its own. */
export function planHookFilesAway(fleet: Fleet): Plan & { printed: Printed[] } {
  const draft = new Draft(fleet.files, fleet.root);
  const printed: Printed[] = [];
  const copies: string[] = [];
  const sites = sitesOf(fleet);
  const save = (site: Site, name: string, text: string, mode?: number): string => {
    const dir = site.base === 'CLAUDE_CONFIG_DIR' ? join(site.dir, '..') : site.launchDir;
    const file = firstFreeName(join(dir, name), (path) => !draft.files.stat(path));
    draft.write(file, `${text}\n`, { mode });
    return file;
  };
  /** Returns the files that replace the copy: its sources, and a new file for any text that they lack. */
  const inPlaceOf = (site: Site, { file, sources, ownText }: Withdrawn): string[] => {
    copies.push(showPath(fleet, file));
    if (!ownText) return sources;
    const notes = save(site, 'PERSONA-NOTES.md', ownText, fleet.files.stat(file)?.mode);
    draft.warn(
      `${showPath(fleet, file)} has text that its sources lack. That moves to ${showPath(fleet, notes)}: check that it still holds.`,
    );
    return [...sources, notes];
  };

  for (const site of sites) {
    const core = withdrawCore(draft, fleet, site);
    const forCore = core && inPlaceOf(site, core);
    const manifest = readManifest(fleet.files, site.dir);
    for (const group of manifest?.groups.filter(({ subagents }) => !subagents) ?? []) {
      const names = group.files.slice(indexTakenFrom(fleet, site, group) ? 1 : 0).map(({ path }) => path);
      // If the core file is missing, the hook builds it from its sources, so those are what must be delivered.
      const paths = names.flatMap((name) => {
        const path = locate(fleet, site, name);
        if (core && path === fleet.files.realPath(core.file)) return forCore ?? [];
        return name === group.core?.path ? group.core.sources.map((one) => locate(fleet, site, one)) : path;
      });
      const advice = adviceIn(group);
      if (advice) paths.push(save(site, 'STORE-NOTES.md', advice));
      printed.push(...paths.map((path) => ({ site, path: fleet.files.realPath(path) })));
    }
    for (const name of [...SCRIPTS, MANIFEST_NAME])
      if (isFile(fleet.files, join(site.dir, name))) draft.remove(join(site.dir, name));
  }

  for (const agent of fleet.agents.filter(({ dir }) => isInside(fleet.root, dir))) {
    const { names } = unnamedSourcesOf(contextOf(fleet, agent));
    if (names.length > 0)
      draft.warn(
        `No pointer names ${listOf(names)} any more, but ${agent.name} still gets that text, and keeps it. To end that, run \`memfleet distill\` before the eject.`,
      );
    const site = sites.find(({ dir }) => dir === hookSitesOf(fleet, agent).own.dir);
    const style = site && withdrawStyle(draft, fleet, agent);
    if (!style) continue;
    const readers = fleet.agents.filter((one) => contextOf(fleet, one).outputStyle?.path === style.file);
    const own = { ...site, readers: readers.length > 0 ? readers : [agent] };
    printed.push(...inPlaceOf(site, style).map((path) => ({ site: own, path: fleet.files.realPath(path) })));
  }
  if (copies.length > 0) draft.say(`Remove the copied personas in ${listOf(copies, 3)}.`);
  return { ...draft.finish(), printed };
}
