import { MemfleetError, plural } from '@memfleet/base/files';
import { applyPlan, newestIdOf } from '@memfleet/history';
import { environmentOf, loadFleet } from '@memfleet/model';
import {
  adviceFor,
  applySync,
  assertKeptApart,
  assertNoProjectsOwn,
  machineRemoteOf,
  namedRemote,
  ownRemoteOf,
  planAutoSync,
  planSync,
  rememberMachineRemote,
  rollBackKilledSync,
  type SyncOptions,
  type SyncPlan,
  syncNow,
  syncSession,
  whyNotSynced,
} from '@memfleet/sync';
import { diffView, notesView, planJson, summaryView } from '@memfleet/views/plan';
import { underProject } from '@memfleet/views/projects';
import { syncView } from '@memfleet/views/sync';
import { bold, dim, green, sections } from '@memfleet/views/text';
import { confirm, NOTHING_WRITTEN } from '../confirm.ts';
import { NEEDS_NEW_SESSION } from '../offer.ts';
import { binFor, onWait, STAYS_HERE, type SyncFlags } from '../sync-flags.ts';
import { print } from '../terminal/output.ts';
import { canAsk } from '../terminal/prompt.ts';
import { AllProjects, commandIn, type Project } from './projects.ts';
import { syncAdvice } from './sync-advice.ts';

export async function syncAll(dir: string | undefined, flags: SyncFlags): Promise<void> {
  if (flags.background) return syncSession(environmentOf(), process.env.CLAUDE_PROJECT_DIR ?? process.cwd());
  const all = new AllProjects(dir);
  const { environment } = all;
  const { stateDir } = environment;
  const known = machineRemoteOf(environment);
  const remote = namedRemote(environment, flags.remote) ?? known;
  const newRemote = remote === known ? undefined : remote;
  const options = { machineRemote: remote, mayPrompt: canAsk(), onWait };
  const skipsConfirmation = Boolean(flags.yes && !flags.dryRun);
  const advise = (one: Project, error: unknown, nextStep = '') =>
    syncAdvice(one, error, nextStep, newRemote && !ownRemoteOf(one.fleet) ? newRemote : undefined);

  const home = () => loadFleet({ dir: environment.home, environment });
  const hooks =
    flags.auto === undefined ? undefined : planAutoSync(home(), { bin: binFor(flags), allProjects: true });
  if (newRemote) await assertNoProjectsOwn(home(), all.roots, newRemote, options);
  const judged = await all.each(all.projects, ({ fleet }) => ({ why: whyNotSynced(fleet) }));
  const leftOut = judged.filter(({ why }) => why);
  const planned = await all.each(
    judged.filter(({ why }) => !why),
    async ({ fleet }) => {
      if (skipsConfirmation) await rollBackKilledSync(fleet);
      // Loaded again, since the projects before it may have waited long for the remote.
      const plan = await planSync(loadFleet({ dir: fleet.root, environment }), options);
      // With --yes, the local history is recorded even if the remote failed.
      if (plan.failure && !skipsConfirmation)
        throw new MemfleetError(plan.failure, { code: 'remote-failed', nextStep: adviceFor(plan.failure) });
      return { plan };
    },
    advise,
  );

  const changing = planned.filter(({ plan }) => !plan.isUpToDate);
  const summary = [
    ...(newRemote ? [`Remember ${newRemote} as the remote of each project that has none of its own.`] : []),
    ...(hooks?.summary ?? []),
  ];
  const diff = () =>
    [...planned.map(({ plan }) => plan), hooks ?? []].flat().flatMap((plan) => diffView(plan, all.show));
  const preview = sections([
    ...planned.map(({ name, plan }) =>
      underProject(name, [
        summaryView(plan),
        syncView(plan, flags.diff ?? false),
        notesView(plan.notes.filter(({ level }) => level === 'warning' || !plan.isUpToDate)),
      ]),
    ),
    underProject('This machine', [summary.map((line) => `• ${line}`)]),
    flags.diff ? diff() : [],
    leftOut.map(({ name, why }) => dim(`${name} is left out, since ${why}.`)),
    all.unusedLines,
  ]);
  if (flags.format === 'text' && preview.length > 0) print([...preview, '']);

  const hasChanges = changing.length + summary.length > 0;
  const isAgreed = skipsConfirmation || (hasChanges && (await confirm(flags, 'Sync?', diff)));
  const undoLineFor = (root: string, what: string) =>
    `To undo ${what}: ${commandIn(root, ['undo'], [String(newestIdOf(root, stateDir))])}`;
  const undoLines: string[] = [];
  if (isAgreed && hooks?.changes.length) {
    await applyPlan(hooks, { stateDir, environment, command: 'sync --auto' });
    undoLines.push(undoLineFor(hooks.root, 'the change to the hooks'));
  }
  const done = await all.each(
    isAgreed ? planned : [],
    async (one) => {
      const plan = await apply(one, options, skipsConfirmation);
      if (plan.changes.length > 0) undoLines.push(undoLineFor(plan.root, 'what came'));
      return { plan };
    },
    advise,
  );
  // This comes last, since a project counts as following the machine's remote only while it has the same remote.
  if (isAgreed && newRemote) rememberMachineRemote(environment, newRemote);

  const projects = planned.map(({ root, plan }) => {
    const applied = done.find((one) => one.root === root)?.plan;
    return {
      applied: applied?.isUpToDate === false,
      ...planJson(applied ?? plan, flags.diff ? all.show : undefined),
    };
  });
  const count = plural((isAgreed ? done : planned).length, 'project');
  const localOnlyNote = planned.some(({ plan }) => plan.remote) || remote ? '' : ` ${STAYS_HERE}`;
  const hasArrivals = done.some(({ plan }) => plan.changes.length > 0);
  const hasOnlyFailed = judged.length > leftOut.length && (isAgreed ? done : planned).length === 0;
  const closing = !hasChanges
    ? [[bold(`Nothing to change in ${count}.`), localOnlyNote]]
    : isAgreed
      ? [
          [green(`Synced ${count}.`), localOnlyNote],
          ...(hasArrivals ? [NEEDS_NEW_SESSION] : []),
          ...undoLines,
        ]
      : [dim(NOTHING_WRITTEN)];
  all.conclude(
    flags,
    {
      command: 'sync',
      applied: isAgreed && hasChanges,
      remote: remote ?? null,
      summary,
      projects,
      leftOut: leftOut.map(({ root, why }) => ({ root, why })),
    },
    [hasOnlyFailed ? ['No project was synced.', ...undoLines] : closing],
  );
}

/** With --yes, this plans again if an agent, another machine or another clone changed something meanwhile. */
async function apply(
  { fleet, plan }: Project & { plan: SyncPlan },
  options: SyncOptions,
  skipsConfirmation: boolean,
): Promise<SyncPlan> {
  // Checked again, since another project may have synced for the first time after this plan was made.
  if (plan.fleet) assertKeptApart(fleet, plan.fleet);
  try {
    await applySync(plan);
    if (plan.isPartial && skipsConfirmation) await syncNow(fleet, options);
    return plan;
  } catch (error) {
    if (!skipsConfirmation || !(error instanceof MemfleetError) || error.code !== 'changed-meanwhile')
      throw error;
    return syncNow(fleet, options);
  }
}
