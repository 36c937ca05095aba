import { abbreviateHome, isFile, isInside, portablePath } from '@memfleet/files';
import { isGitIgnored } from '@memfleet/git';
import { type HookSite, readManifest, resolvePrinted } from '@memfleet/hooks';
import {
  type Agent,
  contextOf,
  type Fleet,
  hookSitesOf,
  type Instruction,
  importChain,
} from '@memfleet/model';
import { isMemoryFile } from '@memfleet/pointers';

/** A file that a hook must deliver. */
export interface Source {
  path: string;
  /** From the launch dir, or from `~/`. */
  name: string;
  isMemory: boolean;
  /** It is not committed, so no text of it may go into a core, which is. */
  isPrivate: boolean;
  /** It is delivered although no pointer names it. */
  isIncluded?: boolean;
}

export interface Delivery {
  site: HookSite;
  agents: Agent[];
  sources: Source[];
}

/** For each place that a hook can run from, the files that have left the inherited channel or were included. */
export function deliveriesOf(
  fleet: Fleet,
  newlyIncluded: (agent: Agent, site: HookSite) => string[],
): Delivery[] {
  const deliveries = new Map<string, Delivery>();
  for (const agent of fleet.selected) {
    const context = contextOf(fleet, agent);
    if (context.instructionsOffBecause) continue;
    const sites = hookSitesOf(fleet, agent);
    for (const site of sites.all) {
      const delivery = deliveries.get(site.dir) ?? { site, agents: [], sources: [] };
      deliveries.set(site.dir, delivery).get(site.dir)?.agents.push(agent);
    }

    const stillLoaded = new Set(context.loadedInstructions.map(({ realPath }) => realPath));
    for (const file of context.instructionsThroughPointers()) {
      const kind = [file, ...importChain(file)].find(({ importedBy }) => importedBy?.pointer)?.importedBy
        ?.pointer;
      const site = file.scope === 'user' ? sites.user : sites.project;
      const delivery = site && deliveries.get(site.dir);
      if (!kind || !delivery || stillLoaded.has(file.realPath)) continue;
      const source = sourceOf(fleet, agent, file.realPath, kind === 'memory', file.scope === 'local');
      if (
        wouldHaveLoaded(fleet, file, source, site) &&
        !delivery.sources.some(({ path }) => path === source.path)
      )
        delivery.sources.push(source);
    }

    for (const site of sites.all) {
      const { sources } = deliveries.get(site.dir) as Delivery;
      const earlier = readManifest(fleet.files, site.dir)?.distill?.include ?? [];
      const located = earlier.map((name) =>
        fleet.files.realPath(
          resolvePrinted(name, { launchDir: site.launchDir, home: fleet.environment.home }),
        ),
      );
      for (const path of [...located, ...newlyIncluded(agent, site)]) {
        const source = { ...sourceOf(fleet, agent, path, isMemoryFile(fleet, path)), isIncluded: true };
        const isWanted = (isFile(fleet.files, path) || source.isPrivate) && !stillLoaded.has(path);
        if (isWanted && !sources.some((other) => other.path === path)) sources.push(source);
      }
    }
  }
  return [...deliveries.values()];
}

/** Approvals and ignored files differ between machines, so what a teammate's run delivered stays delivered. */
function wouldHaveLoaded(
  { files }: Fleet,
  { skipped }: Instruction,
  { name }: Source,
  site: HookSite,
): boolean {
  if (!skipped || skipped === 'empty') return true;
  return (
    ['unapproved', 'missing'].includes(skipped) &&
    (readManifest(files, site.dir)?.distill?.sources.includes(name) ?? false)
  );
}

function sourceOf(fleet: Fleet, agent: Agent, path: string, isMemory: boolean, isLocal = false): Source {
  const { files, root, environment } = fleet;
  const inRepo = isInside(root, path);
  const isUnreadableToOthers =
    ((files.stat(path)?.mode ?? 0o644) & 0o044) === 0 && ((files.stat(root)?.mode ?? 0) & 0o044) !== 0;
  return {
    path,
    name: inRepo ? portablePath(agent.dir, path) : abbreviateHome(path, files.realPath(environment.home)),
    isMemory,
    isPrivate: !inRepo || isLocal || isUnreadableToOthers || isGitIgnored(files, root, path),
  };
}
