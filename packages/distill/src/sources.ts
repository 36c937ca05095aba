import { dirname } from 'node:path';
import { abbreviateHome, isFile, isInside, portablePath, unique } from '@memfleet/base/files';
import { gitRootOf, privateAmong } from '@memfleet/base/git';
import {
  type Agent,
  type AgentContext,
  contextOf,
  type Fleet,
  hookSitesOf,
  type Instruction,
  importChain,
} from '@memfleet/model';
import { type HookSite, readManifest, resolvePrinted } from '@memfleet/model/hook-script';
import { isMemoryFile } from '@memfleet/pointers';

/** A file that a hook must deliver. */
export interface DeliveredFile {
  path: string;
  /** From the launch dir, or from `~/`. */
  name: string;
  isMemory: boolean;
  /** Why no text of it may go into a core, which is committed. */
  privateBecause: string | undefined;
  /** It is delivered although no pointer names it. */
  isIncluded?: boolean;
}

export interface Delivery {
  site: HookSite;
  agents: Agent[];
  sources: DeliveredFile[];
}

/** The absolute path of a file that a manifest or a core names. */
export const locate = ({ environment }: Fleet, launchDir: string, name: string): string =>
  resolvePrinted(name, { launchDir, home: environment.home });

/** For each hook site, the files that it must deliver: those that pointers replaced, and those from `--include`. */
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
      const { include = [], sources: delivered = [] } = readManifest(fleet.files, site.dir)?.distill ?? {};
      const earlier = [...include, ...delivered.filter((name) => hasRewordedPointer(context, site, name))];
      const located = earlier.map((name) => fleet.files.realPath(locate(fleet, site.launchDir, name)));
      for (const path of [...located, ...newlyIncluded(agent, site)]) {
        const source = { ...sourceOf(fleet, agent, path, isMemoryFile(fleet, path)), isIncluded: true };
        if (!stillLoaded.has(path) && !sources.some((other) => other.path === path)) sources.push(source);
      }
    }
  }
  return withGitsAnswers(fleet, [...deliveries.values()]);
}

/** The files that the agent's own hook still delivers, although nothing names them any more. */
export function unnamedSourcesOf(context: AgentContext): { site: HookSite; names: string[] } {
  const { fleet, agent } = context;
  const site = hookSitesOf(fleet, agent).own;
  const { include = [], sources = [] } = readManifest(fleet.files, site.dir)?.distill ?? {};
  const named = sources.length > 0 ? context.instructionsThroughPointers() : [];
  // A file that does not load here may import others.
  if (
    context.instructionsOffBecause ||
    named.some(({ skipped }) => skipped === 'missing' || skipped === 'unapproved')
  )
    return { site, names: [] };
  const isNamed = (name: string) => {
    const path = fleet.files.realPath(locate(fleet, site.launchDir, name));
    return !isFile(fleet.files, path) || named.some(({ realPath }) => realPath === path);
  };
  return {
    site,
    names: sources.filter(
      (name) => !include.includes(name) && !isNamed(name) && !hasRewordedPointer(context, site, name),
    ),
  };
}

/** Whether the instructions still name a file that was delivered, although no longer in the words of a pointer. */
function hasRewordedPointer(context: AgentContext, { launchDir }: HookSite, name: string): boolean {
  const path = context.fleet.files.realPath(locate(context.fleet, launchDir, name));
  if (context.instructionsThroughPointers().some(({ realPath }) => realPath === path)) return false;
  return context.loadedInstructions.some(({ document }) =>
    (document?.visible ?? '')
      .split(/[\s`"'*()[\]<>]+/)
      .some((word) => word.replace(/^\.\/|[.,;:]$/g, '') === name),
  );
}

/**
 * Marks the private files, with one query to git for all. An included file that is missing stays listed only if other
 * clones may have it.
 */
function withGitsAnswers(fleet: Fleet, deliveries: Delivery[]): Delivery[] {
  const { files } = fleet;
  const undecided = deliveries.flatMap(({ sources }) => sources).filter((source) => !source.privateBecause);
  const reasons = privateAmong(fleet, unique(undecided.map(({ path }) => path)));
  return deliveries.map(({ site, agents, sources }) => {
    const elsewhere = (path: string) =>
      gitRootOf(files, dirname(path)) === gitRootOf(files, site.dir) ? undefined : 'it is in another repo';
    const decided = sources.map((source) => ({
      ...source,
      privateBecause: source.privateBecause ?? reasons.get(source.path) ?? elsewhere(source.path),
    }));
    const isWanted = ({ isIncluded, path, privateBecause }: DeliveredFile) =>
      !isIncluded || privateBecause || isFile(files, path);
    return { site, agents, sources: decided.filter(isWanted) };
  });
}

/** Approvals and ignored files differ between machines, so what a teammate's run delivered stays delivered. */
function wouldHaveLoaded(
  { files }: Fleet,
  { skipped }: Instruction,
  { name }: DeliveredFile,
  site: HookSite,
): boolean {
  if (!skipped || skipped === 'empty') return true;
  return (
    ['unapproved', 'missing'].includes(skipped) &&
    (readManifest(files, site.dir)?.distill?.sources.includes(name) ?? false)
  );
}

function sourceOf(
  fleet: Fleet,
  agent: Agent,
  path: string,
  isMemory: boolean,
  isLocal = false,
): DeliveredFile {
  const { files, root, environment } = fleet;
  const inRepo = isInside(root, path);
  const isUnreadableToOthers =
    ((files.stat(path)?.mode ?? 0o644) & 0o044) === 0 && ((files.stat(root)?.mode ?? 0) & 0o044) !== 0;
  const whyPrivate = () => {
    if (!inRepo) return 'it is outside the repo';
    if (isLocal) return 'a CLAUDE.local.md names it';
    return isUnreadableToOthers ? 'only you can read it' : undefined;
  };
  return {
    path,
    name: inRepo ? portablePath(agent.dir, path) : abbreviateHome(path, files.realPath(environment.home)),
    isMemory,
    privateBecause: whyPrivate(),
  };
}
