import { basename, join } from 'node:path';
import { lineAt, MemfleetError, memoizeWeakly } from '@memfleet/files';
import { type AgentContext, contextOf, type Fleet, importChain, inheritedBudgetOf } from '@memfleet/model';
import { Draft, type Plan } from '@memfleet/plan';
import { deliver } from './deliver.ts';
import { Destinations } from './destinations.ts';
import { layoutsFor } from './layout.ts';
import { outcomesOf, type PlacedSection } from './outcome.ts';
import { hasRecord, readRecord } from './record.ts';
import { rewrite } from './rewrite.ts';
import { COARSE, FINE } from './sections.ts';
import { planSlim } from './slim.ts';
import { baseOf } from './sources.ts';
import { surveyOf } from './survey.ts';

export const isOverBudget = (fleet: Fleet): boolean =>
  fleet.selected.some((agent) => contextOf(fleet, agent).inheritedChars > inheritedBudgetOf(fleet));

/** The chars that `slim` would take out of each spawn, for the agents where it would take any. */
export function slimSavingsIn(fleet: Fleet): Map<string, number> {
  try {
    const { inherited } = isOverBudget(fleet) ? planSlim(fleet) : { inherited: [] };
    return new Map(
      inherited.flatMap(({ agent, before, after }) => (after < before ? [[agent, before - after]] : [])),
    );
  } catch (error) {
    // `slim` itself reports why it cannot plan.
    if (error instanceof MemfleetError) return new Map();
    throw error;
  }
}

const savingsAfterARun = memoizeWeakly((fleet: Fleet) =>
  hasRecord(fleet) ? slimSavingsIn(fleet) : undefined,
);

/** Whether slim has run, and has nothing more to take from this agent. */
export const wasLeftBySlim = ({ fleet, agent }: AgentContext): boolean =>
  savingsAfterARun(fleet)?.has(agent.name) === false;

/** Each section of the selected agents' instructions where it is today, with what slim takes it for. */
export const sectionsOf = (fleet: Fleet): PlacedSection[] => outcomesOf(surveyOf(fleet, COARSE), new Map());

/** Makes the copies of shared documents again, and lists today's files in the hooks. It moves no section. */
export function planUpkeep(fleet: Fleet): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  const { files, isFine, via = 'hook' } = readRecord(fleet);
  if (files.some(({ copied }) => copied)) {
    const survey = surveyOf(
      fleet,
      isFine ? FINE : COARSE,
      ({ isShared, placed }) => isShared && placed !== undefined,
    );
    rewrite(draft, new Destinations(survey, layoutsFor(survey, via)(new Map())));
  }
  deliver(draft, fleet, files, []);
  return draft.finish();
}

const missingFilesOf = memoizeWeakly((fleet: Fleet) =>
  readRecord(fleet).files.filter(({ path }) => !fleet.files.stat(join(fleet.root, path))),
);

/** slim's pointers, in an agent's instructions, whose files are gone. */
export function deadSlimPointersOf({ fleet, loadedInstructions }: AgentContext) {
  return missingFilesOf(fleet).flatMap(({ path, home }) =>
    loadedInstructions.flatMap((file) => {
      // Each agent has a file of the same name, so only the instructions that speak for that directory count.
      const top = importChain(file).at(-1) ?? file;
      if (baseOf(fleet, top.realPath) !== baseOf(fleet, join(fleet.root, home))) return [];
      const text = file.document?.text ?? '';
      const at = text.indexOf(`${basename(path)}\``);
      return at === -1 ? [] : { file: file.realPath, line: lineAt(text, at), path: join(fleet.root, path) };
    }),
  );
}

/** The files that slim's pointers name. */
export const placedFilesOf = (fleet: Fleet): string[] =>
  readRecord(fleet).files.map(({ path }) => join(fleet.root, path));
