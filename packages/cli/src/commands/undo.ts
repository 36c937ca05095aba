import { isInside, listOf, MemfleetError, plural, unique } from '@memfleet/base/files';
import {
  applyUndo,
  gatedUndo,
  type MergeBack,
  type NewerMemories,
  planMergeBack,
  planUndo,
  readHistory,
  type UndoPlan,
} from '@memfleet/history';
import type { EditedSince, Note } from '@memfleet/history/plan';
import { loadFleet, showPath } from '@memfleet/model';
import { historyView } from '@memfleet/views/history';
import { diffView, filesView, notesView, planJson } from '@memfleet/views/plan';
import { bold, dim, green, sections } from '@memfleet/views/text';
import { confirm, NOTHING_WRITTEN } from '../confirm.ts';
import type { ChangeFlags } from '../flags.ts';
import { migrateDemo } from '../migrated-demo.ts';
import { NEEDS_NEW_SESSION } from '../offer.ts';
import { type FleetLocation, locate } from '../open-fleet.ts';
import { print, printJson } from '../terminal/output.ts';
import { progressBar } from '../terminal/progress.ts';
import { ask, canAsk, isYes } from '../terminal/prompt.ts';
import { noteOn, noteOnNewer } from './undo-notes.ts';
import { undoOperands } from './undo-operands.ts';

interface UndoFlags extends ChangeFlags {
  list?: boolean;
  all?: boolean;
  force?: boolean;
  mergeBack?: boolean;
}

/** Needs only the root, so it works when the config or a settings file has since been broken. */
export async function run(
  first: string | undefined,
  second: string | undefined,
  flags: UndoFlags,
): Promise<void> {
  const { id, dir } = undoOperands(first, second, flags);
  if (flags.agent) {
    throw new MemfleetError('undo reverses a whole change, so --agent cannot narrow it', {
      code: 'usage',
      nextStep: 'Undo it all, then run the command again with --agent for those that you want.',
    });
  }
  const location = await locate(dir, flags, migrateDemo);
  if (flags.list) return listHistory(location, flags);
  const { root, environment } = location;
  const undo = planUndo(root, environment.stateDir, { environment, id, force: flags.force });
  if (undo) return offerUndo(undo, location, flags);
  if (flags.format === 'json')
    printJson({ command: 'undo', applied: false, root, summary: [], notes: [], changes: [] });
  else print([[bold('Nothing to undo.'), ` No change of memfleet's stands in ${root}.`]]);
}

function listHistory({ root, environment }: FleetLocation, { format, all }: UndoFlags): void {
  const history = readHistory(root, environment.stateDir);
  if (format === 'json') printJson({ command: 'undo', root, history });
  else print(history.length > 0 ? historyView(history, all) : [`memfleet has changed nothing in ${root}.`]);
}

async function offerUndo(undo: UndoPlan, location: FleetLocation, flags: UndoFlags): Promise<void> {
  const show = (path: string) => showPath(location, path);
  const { newer, obstacles, plan: merged, notes } = mergeBackOf(undo, location, flags);
  if (flags.mergeBack && obstacles[0])
    throw new MemfleetError(obstacles[0], {
      code: 'unsafe-change',
      nextStep:
        'Leave out --merge-back. Those memories then stay where they are, until the next split returns them.',
    });
  const merges = flags.mergeBack || (await asksToMerge(newer, show, flags));
  const { environment } = location;
  const chosen = gatedUndo(merges ? merged : undo, { environment, force: flags.force });
  const { entry, journal, log: _, ...plan } = chosen;
  const isCopied = ({ path }: EditedSince) => merges && newer.some(({ from }) => isInside(from, path));
  plan.notes = [
    ...undo.editedSince.filter((file) => !isCopied(file)).map((file) => noteOn(file, show)),
    ...newer.map((memories) => noteOnNewer(memories, merges, show)),
    ...chosen.notes,
    ...notes,
  ];

  const diff = () => diffView(plan, show);
  if (flags.format === 'text') {
    const title = `Undo the ${entry.status === 'applied' ? '' : 'interrupted '}${journal.command} of ${new Date(journal.time).toLocaleString()}, which was to:`;
    const summary = [bold(title), ...plan.summary.map((line) => `  • ${line}`)];
    print(sections([summary, filesView(plan, location), flags.diff ? diff() : [], notesView(plan.notes)]));
  }

  const applied = await confirm(flags, 'Undo it?', diff);
  if (applied)
    await applyUndo(chosen, {
      stateDir: environment.stateDir,
      environment,
      onProgress: progressBar('Restoring'),
    });
  if (flags.format === 'json')
    return printJson({
      command: 'undo',
      applied,
      newer,
      ...planJson(plan, flags.diff ? show : undefined),
    });
  print(['', applied ? [green('Undone.'), ` ${NEEDS_NEW_SESSION}`] : dim(NOTHING_WRITTEN)]);
}

/** Looking for newer memories needs the fleet. If the fleet cannot be loaded, only `--merge-back` fails. */
function mergeBackOf(
  undo: UndoPlan,
  { environment }: FleetLocation,
  flags: UndoFlags,
): MergeBack & { notes: Note[] } {
  try {
    return { ...planMergeBack(loadFleet({ dir: undo.root, environment }), undo), notes: [] };
  } catch (error) {
    if (flags.mergeBack || !(error instanceof MemfleetError)) throw error;
    const message = `Memories saved since were not looked for, and stay where they are: ${error.file}: ${error.message}.`;
    return { newer: [], obstacles: [], plan: undo, notes: [{ level: 'warning', message }] };
  }
}

async function asksToMerge(
  newer: NewerMemories[],
  show: (path: string) => string,
  flags: UndoFlags,
): Promise<boolean> {
  if (newer.length === 0 || flags.yes || flags.dryRun || flags.format !== 'text' || !canAsk()) return false;
  print([
    ...newer.map(
      ({ agent, ids }) => `${agent} has saved or edited ${plural(ids.length, 'memory', 'memories')} since.`,
    ),
    `After the undo it looks in ${listOf(unique(newer.map(({ to }) => show(to))))}, which other agents may read too.`,
  ]);
  return isYes(await ask('Move them there? (y/N)'));
}
