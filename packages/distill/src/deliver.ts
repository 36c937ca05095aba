import { extname } from 'node:path';
import { isFile, portablePath, readExactText, sumOf } from '@memfleet/files';
import { isGitIgnored } from '@memfleet/git';
import { type Group, hooksWithRoomToGrow, type PrintedFile, partsOf, readManifest } from '@memfleet/hooks';
import { installHooks } from '@memfleet/installer';
import { type Fleet, showPath } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import type { SectionShare } from './core/extract.ts';
import { type PinOptions, pinsOf } from './pins.ts';
import type { Delivery, Source } from './sources.ts';
import { type CorePassage, corePath, hasHandEditedCore, warnIfStale, writeCore } from './stored-core.ts';

export const DEFAULT_BUDGET = 9_500;
const OWN_GROUPS = ['persona', 'memory'];

export interface DeliveryOptions extends PinOptions {
  /** The most chars that a persona may take in the main thread, hard rules excepted. */
  budget?: number;
  /** Delivers every line, over as many hooks as it takes. */
  full?: boolean;
  /** Replaces a core that was edited by hand. */
  force?: boolean;
  /** Told what became of each passage, for each core that is made. */
  onCore?(file: string, passages: CorePassage[]): void;
}

/** What one group of hooks gives the main thread. */
export interface Delivered {
  agents: string[];
  group: 'persona' | 'memory';
  sources: string[];
  /** `live`: printed whole from the files. `core`: a stored extract. */
  as: 'live' | 'core';
  core?: string;
  chars: number;
  hooks: number;
  budget: number;
  full: boolean;
  /** The hard rules alone are over the budget. */
  spills: boolean;
  /** Of a core that this run made. */
  sections: SectionShare[];
}

/** Sets up one site's hooks. Choices made in an earlier run hold until they are made again. */
export function deliver(
  draft: Draft,
  fleet: Fleet,
  { site, agents, sources }: Delivery,
  options: DeliveryOptions,
): Delivered[] {
  const existing = readManifest(draft.files, site.dir);
  if (!existing && sources.length === 0) return [];
  const chosenBudget = options.budget ?? fleet.config.distill?.budget ?? existing?.distill?.budget;
  const budget = chosenBudget ?? DEFAULT_BUDGET;
  const full =
    options.full ?? (options.budget ? false : (fleet.config.distill?.full ?? existing?.distill?.full));
  const printed = ({ name, privateBecause }: Source): PrintedFile => ({
    path: name,
    ...(privateBecause && { optional: true }),
  });
  const partsFor = (name: string, files: PrintedFile[]) =>
    partsOf(draft.files, fleet.environment.home, site, { name, files });
  const charsOf = (parts: string[]) => sumOf(parts, (part) => part.length);
  // A hook would print text in another encoding as garbage.
  for (const { path } of sources) readExactText(draft.files, path);

  const persona = sources.filter(({ isMemory }) => !isMemory);
  const memory = sources.filter(({ isMemory }) => isMemory);
  const fitsACore = ({ privateBecause, path }: Source) =>
    !privateBecause && /^(?:\.md|\.txt|)$/i.test(extname(path));
  const [shared, unshared] = [persona.filter(fitsACore), persona.filter((source) => !fitsACore(source))];
  const keepsHandEdit = !options.force && hasHandEditedCore(draft, site);
  const needsCore =
    shared.length > 0 &&
    !full &&
    (keepsHandEdit || charsOf(partsFor('persona', shared.map(printed))) > budget);
  const pins = pinsOf(fleet, shared, existing?.distill, options);
  const core = needsCore && !keepsHandEdit ? writeCore(draft, fleet, site, shared, budget, pins) : undefined;
  if (core) options.onCore?.(corePath(site), core.passages);
  if (needsCore && keepsHandEdit) warnIfStale(draft, fleet, site, shared);
  if (!needsCore && !keepsHandEdit && isFile(draft.files, corePath(site))) draft.remove(corePath(site));
  const personaFiles = needsCore
    ? [...unshared.map(printed), { path: portablePath(site.launchDir, corePath(site)) }]
    : persona.map(printed);

  const delivered: Delivered[] = [];
  const groups: Group[] = [];
  for (const [name, own, files] of [
    ['persona', persona, personaFiles],
    ['memory', memory, memory.map(printed)],
  ] as const) {
    if (own.length === 0) continue;
    const parts = partsFor(name, files);
    const isCore = name === 'persona' && needsCore;
    const wanted = name === 'memory' || full ? hooksWithRoomToGrow(parts) : Math.max(1, parts.length);
    // A teammate's private files may be larger than the ones here.
    const earlier = files.some(({ optional }) => optional)
      ? (existing?.groups.find((group) => group.name === name)?.hooks ?? 0)
      : 0;
    groups.push({ name, hooks: Math.max(wanted, earlier), files });
    delivered.push({
      agents: agents.map((agent) => agent.name),
      group: name,
      sources: own.map(({ path }) => path),
      as: isCore ? 'core' : 'live',
      core: isCore ? corePath(site) : undefined,
      chars: charsOf(parts),
      hooks: Math.max(wanted, earlier),
      budget,
      full: full ?? false,
      spills: isCore && Boolean(core?.spills),
      sections: (isCore && core?.sections) || [],
    });
  }

  const others = (existing?.groups ?? [])
    .filter(({ name }) => !OWN_GROUPS.includes(name))
    .map((group) => ({
      ...group,
      hooks: Math.max(
        group.hooks,
        hooksWithRoomToGrow(partsOf(draft.files, fleet.environment.home, site, group)),
      ),
    }));
  const include = sources.filter(({ isIncluded }) => isIncluded).map(({ name }) => name);
  const { keep, drop } = core?.pins ?? pins;
  const unlessEmpty = (list: readonly string[]) => (list.length > 0 ? [...list] : undefined);
  const distill = {
    sources: sources.map(({ name }) => name),
    include: unlessEmpty(include),
    budget: chosenBudget,
    full: full || undefined,
    keep: unlessEmpty(keep),
    drop: unlessEmpty(drop),
  };
  installHooks(draft, site, {
    groups: [...groups, ...others],
    distill: sources.length > 0 ? distill : undefined,
  });
  if (
    groups.length > 0 &&
    [corePath(site), site.settingsFile].some((path) =>
      isGitIgnored(fleet.files, fleet.root, path, fleet.environment),
    )
  ) {
    draft.warn(
      `git ignores ${showPath(fleet, site.dir)} or its settings file. Commit both with the pointers, or other clones lose the persona.`,
    );
  }
  return delivered;
}
