import { join } from 'node:path';
import { excerpt, fingerprint, listOf, readExactText, readText } from '@memfleet/files';
import type { HookSite } from '@memfleet/hooks';
import { type Fleet, parsing, showPath } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { excerptsOf } from './core/excerpts.ts';
import { type Core, extractCore } from './core/extract.ts';
import { CORE_NAME, changedSources, coreFileText, readCore } from './core/file.ts';
import type { Source } from './sources.ts';

/** What the hook adds around a core: its label and the file's name. */
const FRAME_CHARS = 80;

export const corePath = (site: HookSite): string => join(site.dir, CORE_NAME);

/** Whether the site has a core that holds someone's own words, which only `--force` may replace. */
export function hasHandEditedCore(draft: Draft, site: HookSite): boolean {
  return readCore(draft.files, corePath(site))?.isHandEdited ?? false;
}

export function warnIfStale(draft: Draft, fleet: Fleet, site: HookSite, sources: Source[]): void {
  const stored = readCore(draft.files, corePath(site));
  const changed = stored ? changedSources(stored, textsOf(draft, sources)) : [];
  if (changed.length === 0) return;
  draft.warn(
    `${showPath(fleet, corePath(site))} was edited by hand, so it is left as it is although ${listOf(changed)} changed. Add --force to make it anew.`,
  );
}

export function writeCore(
  draft: Draft,
  fleet: Fleet,
  site: HookSite,
  sources: Source[],
  budget: number,
): Core {
  const texts = textsOf(draft, sources);
  const { keep = [], drop = [] } = fleet.config.distill ?? {};
  const parse = (name: string, text: string) =>
    parsing(join(site.launchDir, name), () => excerptsOf(name, text));
  const core = extractCore(texts, budget - FRAME_CHARS, { keep, drop }, parse);
  const text = coreFileText(core.text, texts);
  if (fingerprint(readText(draft.files, corePath(site)) ?? '') !== fingerprint(text))
    draft.write(corePath(site), text);
  for (const rule of core.droppedRules)
    draft.warn(`You dropped what reads like a hard rule from the core: "${excerpt(rule, 80)}"`);
  return core;
}

function textsOf({ files }: Draft, sources: Source[]) {
  return sources.map(({ name, path }) => ({ name, text: readExactText(files, path) ?? '' }));
}
