import { type Fleet, showPath, withFiles } from '@memfleet/model';
import { applyPlan, assertNotInterrupted, Overlay, type Plan } from '@memfleet/plan';
import { type Comparison, compareFleets } from '@memfleet/report';
import { confirm, NOTHING_WRITTEN } from './confirm.ts';
import type { ChangeFlags } from './flags.ts';
import { openFleet, type Place, type PrepareDemo } from './open-fleet.ts';
import { print, printJson } from './terminal/output.ts';
import { progressBar } from './terminal/progress.ts';
import { bold, dim, green, type Line, sections } from './terminal/text.ts';
import { comparisonView } from './views/comparison.ts';
import { diffView, filesView, notesView, planJson, summaryView } from './views/plan.ts';

export interface ChangeCommand<CommandPlan extends Plan> {
  name: string;
  plan(fleet: Fleet): CommandPlan | Promise<CommandPlan>;
  /** The decisions behind the plan. */
  details?(plan: CommandPlan, fleet: Fleet): Line[];
  /** Why there may be nothing to do. */
  whenEmpty(fleet: Fleet): string;
  prepareDemo?: PrepareDemo;
}

export async function runChange<CommandPlan extends Plan>(
  command: ChangeCommand<CommandPlan>,
  dir: string | undefined,
  flags: ChangeFlags,
): Promise<void> {
  const { fleet, place } = await openFleet(dir, flags, command.prepareDemo);
  assertNotInterrupted(fleet.environment.stateDir, fleet.root);
  const plan = await command.plan(fleet);
  const comparison = compareFleets(fleet, withFiles(fleet, new Overlay(fleet.files, plan.changes)));
  const details = command.details?.(plan, fleet) ?? [];
  await offerPlan(
    { name: command.name, plan, place, comparison, details, whenEmpty: () => command.whenEmpty(fleet) },
    flags,
  );
}

interface Offer {
  name: string;
  plan: Plan;
  place: Place;
  comparison: Comparison[];
  details: Line[];
  whenEmpty(): string;
}

/** The path that every plan takes: preview, ask, apply, and say what is different now. */
export async function offerPlan(
  { name, plan, place, comparison, details, whenEmpty }: Offer,
  flags: ChangeFlags,
): Promise<void> {
  const show = (path: string) => showPath(place, path);
  const apply = () =>
    applyPlan(plan, {
      stateDir: place.environment.stateDir,
      command: name,
      onProgress: progressBar('Writing'),
    });
  const hasChanges = plan.changes.length > 0;

  if (flags.format === 'json') {
    const applied = hasChanges && (await confirm(flags, '', async () => []));
    const described = await planJson(plan, flags.diff ? show : undefined);
    if (applied) await apply();
    printJson({ command: name, applied, ...described, agents: comparison });
    return;
  }

  if (!hasChanges) {
    print(sections([[[bold('Nothing to change.'), ` ${whenEmpty()}`]], details, notesView(plan.notes)]));
    return;
  }
  const diff = () => diffView(plan, show);
  const willAsk = !flags.yes || flags.dryRun;
  const table = comparison.length > 0 ? comparisonView(comparison) : [];
  print(
    sections([
      summaryView(plan),
      details,
      filesView(plan, place),
      flags.diff ? await diff() : [],
      notesView(plan.notes),
      willAsk ? table : [],
    ]),
  );
  if (!(await confirm(flags, 'Apply this plan?', diff))) {
    print(['', dim(NOTHING_WRITTEN)]);
    return;
  }

  await apply();
  const closing = [
    'Running agents keep their old context until a new session or /compact.',
    `To undo: ${place.commandLine('undo')}`,
  ];
  print(['', ...sections([[green('Done.')], table, closing])]);
}
