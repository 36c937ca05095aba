import { listOf, portablePath } from '@memfleet/base/files';
import { GIT_UNAVAILABLE } from '@memfleet/base/git';
import { isMarkdown } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';
import type { Group, HookSite, Pins, PrintedFile, StoredCore } from '@memfleet/model/hook-script';
import { corePath, readCore } from './core-file.ts';
import { pinsForRecipe, withoutStale } from './pins.ts';
import type { DeliveredFile } from './sources.ts';
import { keepHandEdit, type WrittenCore, writeCore } from './stored-core.ts';

/** What the hook adds around a core: its label and the file's name. */
const FRAME_CHARS = 80;

export const printed = ({ name, privateBecause }: DeliveredFile): PrintedFile => ({
  path: name,
  ...(privateBecause && { optional: true }),
});

interface PersonaChoices {
  budget: number;
  staysWhole: boolean;
  force: boolean | undefined;
  pins: Pins;
  /** The chars that these files would take if they were printed whole. */
  charsOf(sources: DeliveredFile[]): number;
}

export interface Persona extends Pick<Group, 'files' | 'core'> {
  /** Absent if the persona is printed whole, or its core was edited by hand. */
  written?: WrittenCore;
  /** For a core, the pins whose passages still exist. */
  livePins?: Pins;
}

/** Chooses between the live files and a core, and writes or removes the stored core to match. */
export function preparePersona(
  draft: Draft,
  fleet: Fleet,
  site: HookSite,
  all: DeliveredFile[],
  { budget, staysWhole, force, pins, charsOf }: PersonaChoices,
): Persona {
  const sources = all.filter(({ privateBecause, path }) => !privateBecause && isMarkdown(path));
  const live = all.filter((source) => !sources.includes(source));
  const stored = readCore(draft.files, site);
  const handEdit = stored?.isHandEdited && !force ? stored : undefined;
  if (!staysWhole && (stored || (live.length > 0 && charsOf(all) > budget)))
    explainPrivate(draft, fleet, site, live, stored);

  if (sources.length === 0 || staysWhole || (!handEdit && charsOf(sources) <= budget)) {
    if (stored && !handEdit) draft.remove(corePath(site));
    return { files: all.map(printed) };
  }
  const path = portablePath(site.launchDir, corePath(site));
  const recipeWith = (own: Pins) => ({
    path,
    sources: sources.map(({ name }) => name),
    chars: budget - FRAME_CHARS,
    ...pinsForRecipe(fleet, sources, own),
  });
  const job = { site, sources, recipe: recipeWith(pins) };
  if (handEdit) keepHandEdit(draft, fleet, job, handEdit);
  const written = handEdit ? undefined : writeCore(draft, fleet, job);
  const livePins = written ? withoutStale(draft, pins, written.passages) : pins;
  return { files: [...live.map(printed), { path }], core: recipeWith(livePins), written, livePins };
}

function explainPrivate(
  draft: Draft,
  fleet: Fleet,
  site: HookSite,
  live: DeliveredFile[],
  stored?: StoredCore,
): void {
  const hidden = live.filter(({ privateBecause }) => privateBecause);
  for (const { path, privateBecause } of hidden) {
    const line = `${showPath(fleet, path)} is printed whole, since a core would put its text in the repo: ${privateBecause}.`;
    if (privateBecause === GIT_UNAVAILABLE)
      draft.warn(`${line} Check that \`git status\` works here, with git 2.31 or later.`);
    else draft.note(line);
  }
  const copied = hidden.filter(
    ({ name, privateBecause }) => stored?.sources.has(name) && privateBecause !== GIT_UNAVAILABLE,
  );
  if (copied.length > 0) {
    draft.warn(
      `Text of ${listOf(copied.map(({ path }) => showPath(fleet, path)))} was copied into ${showPath(fleet, corePath(site))}. If that was committed, git's history has it.`,
    );
  }
}
