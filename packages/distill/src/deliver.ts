import { readExactText, sumOf } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { installHooks, type Via } from '@memfleet/instructions';
import { contextOf, type Fleet } from '@memfleet/model';
import {
  type Group,
  HOOK_CAP,
  type HookSite,
  hooksWithRoomToGrow,
  type Manifest,
  partsOf,
  readManifest,
} from '@memfleet/model/hook-script';
import { corePath } from './core-file.ts';
import { type Persona, preparePersona, printed } from './persona.ts';
import { type CorePinOptions, pinsOf } from './pins.ts';
import { type DeliveredFile, type Delivery, locate } from './sources.ts';
import type { CorePassage, SectionShare } from './stored-core.ts';
import { copyToStyle } from './style-copy.ts';

export const DEFAULT_BUDGET = 9_500;
const OWN_GROUPS = ['persona', 'memory'];

export interface DeliveryOptions extends CorePinOptions {
  /** The most chars that a persona may take in the main thread, hard rules excepted. */
  budget?: number;
  /** Delivers every line, over as many hooks as it takes. */
  full?: boolean;
  /** `style` puts a copy of the whole persona in an output style. By default as in the last run. */
  via?: Via;
  /** Replaces a core that was edited by hand. */
  force?: boolean;
  /** Called for each core that is made, with what became of each passage. */
  onCore?(file: string, passages: CorePassage[]): void;
}

/** What one group of hooks gives the main thread. */
export interface Delivered {
  agents: string[];
  group: 'persona' | 'memory';
  sources: string[];
  /** `live`: printed whole from the files. `core`: a stored extract. `style`: copied whole to an output style. */
  as: 'live' | 'core' | 'style';
  core?: string;
  chars: number;
  /** What the sources would take if they were printed whole. */
  fullChars: number;
  hooks: number;
  budget: number;
  full: boolean;
  /** The hard rules alone are over the budget. */
  spills: boolean;
  /** How much of each section the core keeps. Empty unless this run made the core. */
  sections: SectionShare[];
}

/**
 * Sets up one site's hooks. Choices made in an earlier run hold until they are made again. With `keepsWhole`, a persona
 * that is printed whole stays so however it has grown.
 */
export function deliver(
  draft: Draft,
  fleet: Fleet,
  delivery: Delivery,
  options: DeliveryOptions & { keepsWhole?: boolean },
): Delivered[] {
  const { site, agents, sources } = delivery;
  const existing = readManifest(draft.files, site.dir);
  const styled = copyToStyle(draft, fleet, delivery, options.via);
  if (!existing && sources.length === 0) return [];
  const chosenBudget = options.budget ?? fleet.config.distill?.budget ?? existing?.distill?.budget;
  const budget = chosenBudget ?? DEFAULT_BUDGET;
  const full =
    options.full ??
    (options.budget ? false : (fleet.config.distill?.full ?? existing?.distill?.full)) ??
    false;
  const earlier = (name: string) => existing?.groups.find((group) => group.name === name);
  const partsFor = (group: Omit<Group, 'hooks'>) => partsOf(draft.files, fleet.environment.home, site, group);
  const charsOf = (own: DeliveredFile[], name = 'persona') =>
    lengthOf(partsFor({ name, files: own.map(printed) }));
  // Throws for a file that is not UTF-8, which a hook would print as garbage.
  for (const { path } of sources) readExactText(draft.files, path);

  const personaSources = sources.filter((source) => !source.isMemory && !styled.sources.includes(source));
  const memorySources = sources.filter(({ isMemory }) => isMemory);
  const wasWhole = earlier('persona')?.files.every(
    ({ path }) => locate(fleet, site.launchDir, path) !== corePath(site),
  );
  const staysWhole = full || Boolean(options.keepsWhole && wasWhole);
  const pins = pinsOf(fleet, personaSources, existing?.distill, options);
  const choices = { budget, staysWhole, force: options.force, pins, charsOf };
  const persona = preparePersona(draft, fleet, site, personaSources, choices);
  if (persona.written) options.onCore?.(corePath(site), persona.written.passages);

  const delivered: Delivered[] = [];
  if (styled.sources.length > 0)
    delivered.push({
      agents: agents.map((agent) => agent.name),
      group: 'persona',
      sources: styled.sources.map(({ path }) => path),
      as: 'style',
      chars: styled.chars,
      fullChars: styled.chars,
      hooks: 0,
      budget,
      full: true,
      spills: false,
      sections: [],
    });
  const groups: Group[] = [];
  const add = (name: Delivered['group'], own: DeliveredFile[], { files, core, written }: Persona) => {
    if (own.length === 0) return;
    const parts = partsFor({ name, files, core });
    const chars = lengthOf(parts);
    const earlierHooks = earlier(name)?.hooks ?? 0;
    const hooksWanted = () => {
      // Leaves at least half a hook free for new hard rules, counting the optional text that they would displace.
      if (written) return Math.ceil((chars - written.yieldingChars) / HOOK_CAP + 0.5);
      if (core && earlierHooks >= parts.length) return earlierHooks;
      return name === 'persona' && !full && chars <= budget ? 1 : hooksWithRoomToGrow(parts);
    };
    // A teammate's private files may be larger than the ones here.
    const inOtherClones = files.some(({ optional }) => optional) ? earlierHooks : 0;
    const hooks = Math.max(parts.length, hooksWanted(), inOtherClones);
    groups.push({ name, hooks, files, core });
    delivered.push({
      agents: agents.map((agent) => agent.name),
      group: name,
      sources: own.map(({ path }) => path),
      as: core ? 'core' : 'live',
      core: core && corePath(site),
      chars,
      fullChars: core ? charsOf(own, name) : chars,
      hooks,
      budget,
      full,
      spills: written?.spills ?? false,
      sections: written?.sections ?? [],
    });
  };
  add('persona', personaSources, persona);
  add('memory', memorySources, { files: memorySources.map(printed) });

  const others = (existing?.groups ?? []).filter(({ name }) => !OWN_GROUPS.includes(name));
  const { keep, drop } = persona.livePins ?? pins;
  const distill = {
    sources: sources.map(({ name }) => name),
    include: unlessEmpty(sources.filter(({ isIncluded }) => isIncluded).map(({ name }) => name)),
    budget: chosenBudget,
    full: full || undefined,
    keep: unlessEmpty(keep),
    drop: unlessEmpty(drop),
  };
  installHooks(draft, site, {
    groups: [...groups, ...withRoomToGrow(draft, fleet, site, others)],
    readable: stillPointedTo(fleet, delivery, existing),
    distill: sources.length > 0 ? distill : undefined,
  });
  return delivered;
}

/** The groups, each with hooks enough for what its files hold today, and some more. */
export const withRoomToGrow = (draft: Draft, fleet: Fleet, site: HookSite, groups: Group[]): Group[] =>
  groups.map((group) => ({
    ...group,
    hooks: Math.max(
      group.hooks,
      hooksWithRoomToGrow(partsOf(draft.files, fleet.environment.home, site, group)),
    ),
  }));

/** Permission to read a file is dropped once no pointer names it. */
function stillPointedTo(fleet: Fleet, { site, agents }: Delivery, manifest: Manifest | undefined) {
  if (!manifest?.readable) return undefined;
  const named = agents.flatMap((agent) => contextOf(fleet, agent).instructionsThroughPointers());
  const paths = new Set(
    named.filter(({ importedBy }) => importedBy?.pointer).map(({ realPath }) => realPath),
  );
  return manifest.readable.filter((name) =>
    paths.has(fleet.files.realPath(locate(fleet, site.launchDir, name))),
  );
}

const lengthOf = (parts: string[]) => sumOf(parts, (part) => part.length);
const unlessEmpty = (list: readonly string[]) => (list.length > 0 ? [...list] : undefined);
