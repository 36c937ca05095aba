import { MemfleetError } from '@memfleet/base/files';
import { applyPlan, newestIdOf } from '@memfleet/history';
import { showPath } from '@memfleet/model';
import {
  adviceFor,
  applySync,
  planAutoSync,
  planSync,
  type SyncPlan,
  syncInBackground,
  syncNow,
} from '@memfleet/sync';
import { diffView, notesView, planJson, summaryView } from '@memfleet/views/plan';
import { syncView } from '@memfleet/views/sync';
import { bold, dim, green, sections } from '@memfleet/views/text';
import { syncAll } from '../all-projects/sync.ts';
import { confirm, NOTHING_WRITTEN } from '../confirm.ts';
import { migrateDemo } from '../migrated-demo.ts';
import { NEEDS_NEW_SESSION } from '../offer.ts';
import { assertProject, locate, openFleet } from '../open-fleet.ts';
import { binFor, onWait, STAYS_HERE, type SyncFlags } from '../sync-flags.ts';
import { print, printJson } from '../terminal/output.ts';
import { progressBar } from '../terminal/progress.ts';
import { canAsk } from '../terminal/prompt.ts';

export async function run(dir: string | undefined, flags: SyncFlags): Promise<void> {
  if (flags.allProjects) return syncAll(dir, flags);
  if (flags.background) return syncInBackground(await locate(dir, flags));
  const { fleet, location } = await openFleet(dir, flags, migrateDemo);
  // On a new machine, a project with no git and no CLAUDE.md shows no sign of being one.
  if (flags.fleet === undefined) assertProject(fleet);
  const options = { ...flags, mayPrompt: canAsk(), onWait };
  const show = (path: string) => showPath(fleet, path);
  const hooks = flags.auto === undefined ? undefined : planAutoSync(fleet, { bin: binFor(flags) });
  const withHooks = (plan: SyncPlan): SyncPlan => ({
    ...plan,
    summary: [...plan.summary, ...(hooks?.summary ?? [])],
    notes: [...plan.notes, ...(hooks?.notes ?? [])],
    changes: [...plan.changes.filter(({ isBookkeeping }) => !isBookkeeping), ...(hooks?.changes ?? [])],
    isUpToDate: plan.isUpToDate && !hooks?.changes.length,
  });
  const preview = (own: SyncPlan) => {
    const plan = withHooks(own);
    if (flags.format === 'json') return;
    const state = plan.failure
      ? []
      : [
          [
            bold('Nothing to change.'),
            plan.remote ? ' This machine and the remote agree.' : ` The history is up to date. ${STAYS_HERE}`,
          ],
        ];
    print(
      sections([
        plan.isUpToDate ? state : summaryView(plan),
        plan.fleet ? [dim(`Fleet in the remote: ${plan.fleet}`)] : [],
        syncView(plan, flags.diff ?? false),
        flags.diff ? diffView(plan, show) : [],
        notesView(plan.notes),
      ]),
    );
  };
  // The hooks are applied as a separate change, so that they are installed even if the remote cannot be reached.
  const applyHooks = () =>
    hooks &&
    applyPlan(hooks, {
      stateDir: fleet.environment.stateDir,
      environment: fleet.environment,
      command: 'sync --auto',
    });

  let plan: SyncPlan;
  let applied = Boolean(flags.yes && !flags.dryRun);
  if (applied) {
    await applyHooks();
    plan = await syncNow(fleet, options, preview);
  } else {
    plan = await planSync(fleet, options);
    preview(plan);
    applied =
      !withHooks(plan).isUpToDate && (await confirm(flags, 'Sync?', () => diffView(withHooks(plan), show)));
    if (applied) {
      await applyHooks();
      await applySync(plan, { onProgress: progressBar('Writing') });
    } else if (plan.failure)
      throw new MemfleetError(plan.failure, {
        code: 'remote-failed',
        nextStep: `${adviceFor(plan.failure)}\nWith --yes, this still records the history on this machine.`,
      });
  }

  const shown = withHooks(plan);
  if (flags.format === 'json')
    return printJson({
      command: 'sync',
      applied: applied && !shown.isUpToDate,
      ...planJson(shown, flags.diff ? show : undefined),
    });
  if (shown.isUpToDate) return;
  if (!applied) return print(['', dim(NOTHING_WRITTEN)]);
  const closing =
    plan.changes.length > 0
      ? [
          NEEDS_NEW_SESSION,
          `To undo the changes on this machine: ${location.commandLine('undo', [String(newestIdOf(fleet.root, fleet.environment.stateDir))])}`,
        ]
      : [];
  print([
    '',
    ...sections([[plan.remote ? green('Done.') : [green('Recorded.'), ` ${STAYS_HERE}`]], closing]),
  ]);
}
