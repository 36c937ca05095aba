import { join, resolve } from 'node:path';
import { excerpt, fingerprint, listOf, readExactText, readText } from '@memfleet/files';
import type { HookSite } from '@memfleet/hooks';
import { parsing } from '@memfleet/markdown';
import { type Fleet, showPath } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';
import { type Excerpt, excerptsOf } from './core/excerpts.ts';
import { type Core, extractCore } from './core/extract.ts';
import { CORE_NAME, changedSources, coreFileText, readCore } from './core/file.ts';
import type { Pins, Role } from './core/roles.ts';
import { passageId, withoutStale } from './pins.ts';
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

/** A passage of a core's sources, and what became of it. */
export interface CorePassage {
  /** What `--pin` and `--drop` take. */
  id: string;
  source: string;
  heading: string;
  text: string;
  role: Role;
  isKept: boolean;
}

export interface WrittenCore extends Pick<Core, 'spills' | 'sections'> {
  passages: CorePassage[];
  /** Those that still apply. */
  pins: Pins;
}

export function writeCore(
  draft: Draft,
  fleet: Fleet,
  site: HookSite,
  sources: Source[],
  budget: number,
  pins: Pins,
): WrittenCore {
  const texts = textsOf(draft, sources);
  const { keep = [], drop = [] } = fleet.config.distill ?? {};
  const pathOf = (name: string) => resolve(site.launchDir, name);
  const idOf = ({ source, text }: Excerpt) => passageId(fleet, pathOf(source), text);
  const withPin = (one: Excerpt) => {
    const as = (['keep', 'drop'] as const).find((kind) => pins[kind].some((pin) => pin === idOf(one)));
    return as ? Object.assign(one, { marked: { as, directly: true } }) : one;
  };
  const parse = (name: string, text: string) =>
    parsing(pathOf(name), () => excerptsOf(name, text)).map(withPin);
  const core = extractCore(
    texts,
    budget - FRAME_CHARS,
    { keep: [...keep, ...pins.keep], drop: [...drop, ...pins.drop] },
    parse,
  );

  const text = coreFileText(core.text, texts);
  if (fingerprint(readText(draft.files, corePath(site)) ?? '') !== fingerprint(text))
    draft.write(corePath(site), text);
  for (const rule of core.droppedRules)
    draft.warn(`You dropped what reads like a hard rule from the core: "${excerpt(rule, 80)}"`);
  const passages = core.passages.map(({ excerpt: one, ...fate }) => ({
    id: idOf(one),
    source: one.source,
    heading: one.headings.at(-1)?.text ?? '',
    text: one.text,
    ...fate,
  }));
  const { spills, sections } = core;
  return {
    spills,
    sections,
    passages,
    pins: withoutStale(draft, pins, new Set(passages.map(({ id }) => id))),
  };
}

function textsOf({ files }: Draft, sources: Source[]) {
  return sources.map(({ name, path }) => ({ name, text: readExactText(files, path) ?? '' }));
}
