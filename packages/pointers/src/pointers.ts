import { formatNumber, listOf, plural, sumOf, unique } from '@memfleet/base/files';
import { Draft, Overlay, type Plan } from '@memfleet/history/plan';
import { shareHookScript } from '@memfleet/instructions';
import { assertChangeable, type Fleet, showPath, withFiles } from '@memfleet/model';
import type { ImportKind } from './classify.ts';
import { isSectionId } from './globs.ts';
import { extractPersona, findInlinePersonas, type InlinePersona } from './inline.ts';
import { allowReading } from './permissions.ts';
import { rewriteImports } from './rewrite.ts';
import { findStaleProse } from './stale-prose.ts';
import { type PointerOptions, surveyImports } from './survey.ts';

export interface ImportDecision {
  path: string;
  kind: ImportKind;
  /** Why it counts as that kind. */
  reason: string;
  chars: number;
  agents: string[];
  action: 'pointer' | 'keep';
  keptBecause?: string;
}

export interface PointersPlan extends Plan {
  imports: ImportDecision[];
  inline: (InlinePersona & { movedTo?: string })[];
}

/** Replaces persona and memory imports with plain paths, so that subagents stop inheriting their text. */
export function planPointers(original: Fleet, options: PointerOptions = {}): PointersPlan {
  assertChangeable(original);
  const draft = new Draft(original.files, original.root);
  const inline = moveInlinePersonas(draft, original, options);
  const fleet = withFiles(original, new Overlay(original.files, draft.finish().changes));
  const imported = surveyImports(
    fleet,
    options,
    inline.flatMap(({ movedTo }) => movedTo ?? []),
  );
  const readers = rewriteImports(draft, fleet, imported);
  const leaving = [...readers.keys()];
  const rules = [...readers].flatMap(([{ path }, agents]) =>
    agents.filter((agent) => allowReading(draft, fleet, agent, path)),
  );
  if (rules.length > 0) shareHookScript(draft, fleet);

  if (leaving.length > 0) {
    const names = listOf(
      leaving.map(({ path }) => showPath(fleet, path)),
      3,
    );
    draft.say(
      `Replace the imports of ${names} (${formatNumber(sumOf(leaving, ({ chars }) => chars))} chars) with pointers.`,
    );
  }
  if (rules.length > 0)
    draft.say(
      `Allow ${plural(rules.length, 'pointer')} that ${rules.length > 1 ? 'lead' : 'leads'} outside a launch dir to be read, each for its one file.`,
    );
  for (const { file, lines } of findStaleProse(withFiles(fleet, draft.files), leaving)) {
    const where = `${showPath(fleet, file)}, ${lines.length > 1 ? 'lines' : 'line'} ${listOf(lines.map(String), 8)}`;
    draft.warn(
      `${where}: the text still says that a file is imported. It no longer is for subagents, so check the wording.`,
    );
  }
  for (const { path, kind, keptBecause } of imported) {
    if (kind !== 'convention' && keptBecause && !keptBecause.startsWith('you '))
      draft.note(`${showPath(fleet, path)} stays an import: ${keptBecause}.`);
  }

  const sections = inline.flatMap((persona) => persona.sections.map(({ id }) => id));
  for (const id of options.move?.filter((glob) => isSectionId(glob) && !sections.includes(glob)) ?? [])
    draft.warn(`--move ${id} matches no persona section that is still there.`);

  const imports = imported.map(
    ({ uses, ...file }): ImportDecision => ({
      ...file,
      agents: unique(uses.map(({ agent }) => agent.name)),
      action: file.keptBecause ? 'keep' : 'pointer',
    }),
  );
  return { ...draft.finish(), imports, inline };
}

/** Moving less than this would save about as much as its pointer costs. */
const WORTH_OFFERING = 400;

const sectionChooser =
  ({ config }: Fleet, { inline = config.pointers?.inline, move = [], keep = [] }: PointerOptions) =>
  (id: string) =>
    move.includes(id) || (Boolean(inline) && ![...keep, ...(config.pointers?.keep ?? [])].includes(id));

function moveInlinePersonas(draft: Draft, fleet: Fleet, options: PointerOptions): PointersPlan['inline'] {
  const moves = sectionChooser(fleet, options);
  const chosen = new Map(
    findInlinePersonas(fleet, options.section, moves).map((found) => [found.file, found]),
  );
  return findInlinePersonas(fleet, options.section).map((whole) => {
    const inline = chosen.has(whole.file);
    const found = chosen.get(whole.file) ?? whole;
    const { all: _all, moving: _moving, ...persona } = found;
    const what = `${formatNumber(persona.chars)} chars of persona in ${showPath(fleet, persona.file)} (${listOf(
      persona.sections.map(({ heading }) => heading),
      4,
    )})`;
    const movedTo = inline && !persona.keptBecause ? extractPersona(draft, found) : undefined;
    if (movedTo) draft.say(`Move the ${what} to ${showPath(fleet, movedTo)}.`);
    else if (inline && persona.keptBecause) draft.warn(`The ${what} stay there: ${persona.keptBecause}.`);
    else if (
      !persona.keptBecause &&
      persona.chars >= WORTH_OFFERING &&
      !persona.sections.some(({ id }) => options.keep?.includes(id))
    )
      draft.note(`Subagents inherit ${what}. --inline moves that to a file of its own.`);
    return { ...persona, movedTo };
  });
}
