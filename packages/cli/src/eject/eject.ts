import { dirname, join } from 'node:path';
import { isDir, isInside, listOf, readText, selfAndAncestors, unique } from '@memfleet/base/files';
import { historyDir } from '@memfleet/history';
import { DIR_EMPTIED, Draft, type Plan } from '@memfleet/history/plan';
import { planUninit } from '@memfleet/lint';
import { afterPlan } from '@memfleet/migrate';
import {
  assertLayoutKnown,
  assertSettingsValid,
  assertSomethingToRead,
  type Fleet,
  showPath,
} from '@memfleet/model';
import { planImportsAgain } from '@memfleet/pointers';
import { planMovesBack, planUnslim } from '@memfleet/slim';
import { assertInstructionsKept, assertMemoriesKept } from './checks.ts';
import { planDelivery } from './deliver.ts';
import { assertNoEditedScript, planHookFilesAway } from './hook-files.ts';
import { planOwnMemory, planRecordsAway } from './memory.ts';
import { planSettings, planTidySettings } from './settings.ts';
import { withEveryLaunchDir } from './sites.ts';
import { storeUsesOf } from './store-uses.ts';

/**
 * Takes memfleet out of a project, from today's files. Each step sees the files as the last one leaves them. It refuses
 * if an agent would lose a line or a memory, or get another's.
 */
export function planEject(given: Fleet): Plan {
  assertSomethingToRead(given);
  const found = withEveryLaunchDir(given);
  assertSettingsValid(found);
  assertNoEditedScript(found);
  const draft = new Draft(found.files, found.root);
  let fleet = found;
  const step = <Step extends Plan>(plan: Step): Step => {
    draft.include(plan);
    if (plan.changes.length > 0) fleet = afterPlan(fleet, plan);
    return plan;
  };

  // Putting back what format 1 moved has checks of its own, so the checks here start after it.
  step(planUnslim(fleet));
  const before = fleet;
  const uses = storeUsesOf(before);
  const { printed } = step(planHookFilesAway(fleet));
  const returns: ReturnType<typeof planImportsAgain>[] = [];
  // A file that comes back may hold pointers of either kind.
  for (let last: Fleet | undefined; last !== fleet; ) {
    last = fleet;
    step(planMovesBack(fleet));
    returns.push(step(planImportsAgain(fleet)));
  }
  const rules = returns.flatMap((one) => one.rules);
  const headings = returns.flatMap((one) => one.headings);
  step(planSettings(fleet, rules));
  step(planOwnMemory(fleet, uses));
  step(planDelivery(fleet, printed));
  assertInstructionsKept(before, fleet, printed, headings);
  assertMemoriesKept(before, fleet, uses);

  step(planTidySettings(fleet, draft.finish()));
  step(planRecordsAway(fleet, uses));
  step(planUninit(fleet));
  const isEmpty = draft.finish().changes.length === 0;
  // In a config dir, memfleet's files are not below `.claude`, so the steps above have not seen them.
  if (!isEmpty || found.agents.some(({ dir }) => isDir(found.files, join(dir, 'memfleet'))))
    assertLayoutKnown(found);
  if (isEmpty) return new Draft(found.files, found.root).finish();
  removeEmptiedDirs(draft, found);
  sayWhatStays(draft, fleet);
  return draft.finish();
}

/** Only directories with no file left at any depth, since removing one takes the empty ones below it too. */
function removeEmptiedDirs(draft: Draft, { root }: Fleet): void {
  const removed = draft.finish().changes.filter(({ after }) => !after);
  const dirs = unique(removed.flatMap(({ path }) => selfAndAncestors(dirname(path)))).filter(
    (dir) => dir !== root && isInside(root, dir),
  );
  const isEmptied = (dir: string): boolean =>
    dirs.includes(dir) && draft.files.list(dir).every(({ name }) => isEmptied(join(dir, name)));
  for (const path of dirs.filter(isEmptied)) draft.record({ kind: DIR_EMPTIED, path });
}

function sayWhatStays(draft: Draft, fleet: Fleet): void {
  const { files, root, environment, configFile } = fleet;
  const workflows = join(root, '.github', 'workflows');
  const callers = [
    join(root, 'package.json'),
    join(root, '.pre-commit-config.yaml'),
    ...files.list(workflows).flatMap(({ name, kind }) => (kind === 'file' ? join(workflows, name) : [])),
  ].filter((file) => file !== configFile && readText(files, file)?.includes('memfleet'));
  if (callers.length > 0)
    draft.warn(
      `memfleet is still named in ${listOf(callers.map((file) => showPath(fleet, file)))}, which you wrote or edited. Take it out there yourself.`,
    );
  const dir = historyDir(environment.stateDir, root);
  const what = files.stat(join(dir, 'sync')) ? "The journals and sync's history" : 'The journals';
  draft.note(
    `${what} stay in ${showPath(fleet, dir)}, for undo. They may hold private memory, and no agent needs them.`,
  );
}
