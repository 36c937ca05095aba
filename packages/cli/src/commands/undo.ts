import { MemfleetError } from '@memfleet/files';
import { type Fleet, showPath } from '@memfleet/model';
import { applyPlan, applyUndo, type EditedSince, type Note, planUndo } from '@memfleet/plan';
import { diffView, filesView, notesView, planJson } from '@memfleet/views/plan';
import { bold, dim, green, sections } from '@memfleet/views/text';
import { confirm, NOTHING_WRITTEN } from '../confirm.ts';
import type { ChangeFlags } from '../flags.ts';
import { locate } from '../open-fleet.ts';
import { print, printJson } from '../terminal/output.ts';
import { progressBar } from '../terminal/progress.ts';

/** Needs only the root, so it works when the config or a settings file has since been broken. */
export async function run(dir: string | undefined, flags: ChangeFlags): Promise<void> {
  if (flags.agent) {
    throw new MemfleetError('undo reverses a whole change, so --agent cannot narrow it', {
      nextStep: 'Undo it all, then run the command again with --agent for those that you want.',
    });
  }
  const { root, environment } = await locate(dir, flags, migrateDemo);
  const show = (path: string) => showPath({ root, environment }, path);
  const { stateDir } = environment;
  const undo = planUndo(root, stateDir);
  if (!undo) {
    if (flags.format === 'json')
      printJson({ command: 'undo', applied: false, root, summary: [], notes: [], changes: [] });
    else print([[bold('Nothing to undo.'), ` No change of memfleet's stands in ${root}.`]]);
    return;
  }

  const { entry, journal, ...plan } = undo;
  plan.notes = undo.editedSince.map((file) => noteOn(file, show));
  const diff = () => diffView(plan, show);
  if (flags.format === 'text') {
    const title = `Undo the ${entry.status === 'applied' ? '' : 'interrupted '}${journal.command} of ${new Date(journal.time).toLocaleString()}, which was to:`;
    const summary = [bold(title), ...plan.summary.map((line) => `  • ${line}`)];
    print(
      sections([
        summary,
        filesView(plan, { root, environment }),
        flags.diff ? await diff() : [],
        notesView(plan.notes),
      ]),
    );
  }
  const applied = await confirm(flags, 'Undo it?', diff);
  if (applied) await applyUndo(undo, { stateDir, onProgress: progressBar('Restoring') });
  if (flags.format === 'json')
    printJson({ command: 'undo', applied, ...(await planJson(plan, flags.diff ? show : undefined)) });
  else
    print([
      '',
      applied
        ? [green('Undone.'), ' Running agents keep their context until a new session or /compact.']
        : dim(NOTHING_WRITTEN),
    ]);
}

function noteOn({ path, outcome, backup }: EditedSince, show: (path: string) => string): Note {
  if (outcome === 'merged')
    return { level: 'info', message: `${show(path)} was edited since. Those edits stay.` };
  const message = backup
    ? `${show(path)} was edited since, and cannot be restored. It stays as it is, and its old text goes to ${show(backup)}.`
    : `${show(path)} was edited since, so it stays.`;
  return { level: 'warning', message };
}

async function migrateDemo(fleet: Fleet): Promise<void> {
  const { planMigrate } = await import('@memfleet/migrate');
  await applyPlan(planMigrate(fleet), { stateDir: fleet.environment.stateDir, command: 'migrate' });
}
