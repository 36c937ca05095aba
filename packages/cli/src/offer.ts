import { applyPlan, passGate } from '@memfleet/history';
import type { Plan } from '@memfleet/history/plan';
import { type Fleet, loadFleet, showPath } from '@memfleet/model';
import type { Comparison } from '@memfleet/report';
import { comparisonView } from '@memfleet/views/comparison';
import { diffView, filesView, notesView, planJson, summaryView } from '@memfleet/views/plan';
import type { Line } from '@memfleet/views/text';
import { bold, dim, green, sections } from '@memfleet/views/text';
import { confirm, NOTHING_WRITTEN } from './confirm.ts';
import type { ChangeFlags } from './flags.ts';
import type { FleetLocation } from './open-fleet.ts';
import { print, printJson } from './terminal/output.ts';
import { progressBar } from './terminal/progress.ts';

export const NEEDS_NEW_SESSION = 'Running agents keep their old context until a new session or /compact.';

export interface Offer {
  name: string;
  plan: Plan;
  location: FleetLocation;
  /** The fleet that the plan was made from, if the caller has it. */
  fleet?: Fleet;
  comparison?: Comparison[];
  details?(): Line[];
  whenEmpty(): string;
  /** The plan changes nothing that an agent is given. */
  leavesContext?: boolean;
}

interface OfferOutcome {
  applied: boolean;
  /** With `--format json`, what the caller is to print. */
  json?: object;
}

export async function runOffer(offer: Offer, flags: ChangeFlags): Promise<void> {
  const { json } = await offerPlan(offer, flags);
  if (json) printJson(json);
}

/** The path that every plan takes: preview, ask, apply, and say what is different now. */
export async function offerPlan(offer: Offer, flags: ChangeFlags): Promise<OfferOutcome> {
  const { name, plan, location, comparison = [] } = offer;
  const show = (path: string) => showPath(location, path);
  const apply = () =>
    applyPlan(plan, {
      stateDir: location.environment.stateDir,
      environment: location.environment,
      command: name,
      onProgress: progressBar('Writing'),
    });
  const hasChanges = plan.changes.length > 0;
  if (hasChanges)
    passGate(offer.fleet ?? loadFleet({ dir: plan.root, environment: location.environment }), plan, flags);
  // memfleet's own records may still be out of date.
  if (!hasChanges && flags.yes && !flags.dryRun) await apply();

  if (flags.format === 'json') {
    const applied = hasChanges && (await confirm(flags, '', () => []));
    const described = planJson(plan, flags.diff ? show : undefined);
    if (applied) await apply();
    return { applied, json: { command: name, applied, ...described, agents: comparison } };
  }

  const [details, notes] = [offer.details?.() ?? [], notesView(plan.notes)];
  if (!hasChanges) {
    print(sections([[[bold('Nothing to change.'), ` ${offer.whenEmpty()}`]], details, notes]));
    return { applied: false };
  }

  const diff = () => diffView(plan, show);
  const willAsk = !flags.yes || flags.dryRun;
  const table = comparison.length > 0 ? comparisonView(comparison) : [];
  print(
    sections([
      summaryView(plan),
      details,
      filesView(plan, location),
      flags.diff ? diff() : [],
      notes,
      willAsk ? table : [],
    ]),
  );
  if (!(await confirm(flags, 'Apply this plan?', diff))) {
    print(['', dim(NOTHING_WRITTEN)]);
    return { applied: false };
  }

  await apply();
  const closing = [
    ...(offer.leavesContext ? [] : [NEEDS_NEW_SESSION]),
    `To undo: ${location.commandLine('undo')}`,
  ];
  print(['', ...sections([[green('Done.')], table, closing])]);
  return { applied: true };
}
