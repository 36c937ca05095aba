import { uniqueBy } from '@memfleet/base/files';
import { contextOf, type Fleet, showPath } from '@memfleet/model';
import { fileId, findInlinePersonas, surveyImports } from '@memfleet/pointers';
import { compareFleets } from '@memfleet/report';
import type { Choices } from '../choices.ts';
import type { Stages } from './stages.ts';

export interface ImportRow {
  label: string;
  depth: number;
  chars: number;
  /** Absent from the files at the top, which always load. */
  choice?: {
    id: string;
    kind: string;
    reason: string;
    movesByDefault: boolean;
    /** Why it has to stay, if it does. */
    lockedBecause: string | undefined;
  };
}

export interface SpawnCost {
  name: string;
  before: number;
  after: number;
}

export interface Imports {
  rows: ImportRow[];
  costs: SpawnCost[];
}

export function importsOf(stages: Stages, choices: Choices): Imports | undefined {
  const fleet = stages.before('pointers', choices);
  const [imported, inline] = [importChoices(fleet, choices), sectionRows(fleet, choices)];
  const files = uniqueBy(
    fleet.selected.flatMap((agent) => contextOf(fleet, agent).loadedInstructions),
    ({ realPath }) => realPath,
  );
  const all = files.flatMap(({ realPath, depth, document }): ImportRow[] => [
    {
      label: showPath(fleet, realPath),
      depth,
      chars: document?.visible.length ?? 0,
      choice: depth > 0 ? imported.get(realPath) : undefined,
    },
    ...(inline.get(realPath) ?? []).map((row) => ({ ...row, depth: depth + 1 })),
  ]);
  const rows = all.filter(({ depth }, index) => depth > 0 || all[index + 1]?.depth);
  if (!rows.some(({ choice }) => choice && !choice.lockedBecause)) return undefined;
  return { rows, costs: spawnCostsOf(stages, choices) };
}

function importChoices(fleet: Fleet, choices: Choices): Map<string, ImportRow['choice']> {
  const ids = surveyImports(fleet, {}).map(({ path }) => fileId(fleet, path));
  const globs = (list: string[] = []) => list.filter((glob) => !ids.includes(glob));
  const defaults = surveyImports(fleet, { ...choices, move: globs(choices.move), keep: globs(choices.keep) });
  const staying = defaults.filter(({ keptBecause }) => keptBecause).map(({ path }) => fileId(fleet, path));
  const whyKeptEvenIfMoved = new Map(
    surveyImports(fleet, { move: staying }).map((file) => [file.path, file.keptBecause]),
  );
  return new Map(
    defaults.map(({ path, kind, reason, keptBecause }) => [
      path,
      {
        id: fileId(fleet, path),
        kind,
        reason,
        movesByDefault: !keptBecause,
        lockedBecause: keptBecause && whyKeptEvenIfMoved.get(path),
      },
    ]),
  );
}

function sectionRows(
  fleet: Fleet,
  { section, inline = fleet.config.pointers?.inline }: Choices,
): Map<string, ImportRow[]> {
  return new Map(
    findInlinePersonas(fleet, section).map(({ file, sections, keptBecause }) => [
      file,
      sections.map(({ id, heading, chars, start }) => ({
        label: `§ ${heading}`,
        depth: 1,
        chars,
        choice: {
          id,
          kind: 'persona',
          reason: `"${start}"`,
          movesByDefault: Boolean(inline) && !keptBecause && !fleet.config.pointers?.keep?.includes(id),
          lockedBecause: keptBecause,
        },
      })),
    ]),
  );
}

/** The costliest first. */
export function spawnCostsOf(stages: Stages, choices: Choices): SpawnCost[] {
  const { fleet } = stages.roster(choices);
  const agents = compareFleets(fleet, stages.step('pointers', choices).fleet).map(
    ({ name, before, after }) => ({
      name,
      before: before.eachSubagent.chars,
      after: after.eachSubagent.chars,
    }),
  );
  return agents.sort((a, b) => b.before - a.before);
}
