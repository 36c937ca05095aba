import { plural } from '@memfleet/base/files';
import { applyPlan, assertNotInterrupted, passGate } from '@memfleet/history';
import { planTidy } from '@memfleet/memory';
import { diffView, filesView, notesView, planJson, summaryView } from '@memfleet/views/plan';
import { underProject } from '@memfleet/views/projects';
import { tidyView } from '@memfleet/views/stores';
import { bold, dim, green, sections } from '@memfleet/views/text';
import { confirm, NOTHING_WRITTEN } from '../confirm.ts';
import type { ChangeFlags } from '../flags.ts';
import { NEEDS_NEW_SESSION } from '../offer.ts';
import { print } from '../terminal/output.ts';
import { AllProjects, commandIn, hasMemory, storeChoiceOf } from './projects.ts';

export const ALL_TIDY = 'Each index has room, and none has a repeat, an orphan or a link to repair.';

export async function tidyAll(dir: string | undefined, flags: ChangeFlags): Promise<void> {
  const all = new AllProjects(dir);
  const { environment } = all;
  const planned = await all.each(all.projects.filter(hasMemory), (one) => {
    assertNotInterrupted(environment.stateDir, one.fleet.root);
    const plan = planTidy(one.fleet, storeChoiceOf(one));
    passGate(one.fleet, plan);
    return { plan };
  });
  const changing = planned.filter(({ plan }) => plan.changes.length > 0);
  const previews = planned.map(({ name, fleet, plan }) =>
    underProject(name, [
      summaryView(plan),
      tidyView(plan, flags.diff ?? false),
      plan.changes.length > 0 ? filesView(plan, fleet) : [],
      flags.diff ? diffView(plan, all.show) : [],
      notesView(plan.notes),
    ]),
  );
  const preview = sections([...previews, all.unusedLines]);
  if (flags.format === 'text' && preview.length > 0) print([...preview, '']);

  const diff = () => changing.flatMap(({ plan }) => diffView(plan, all.show));
  const isAgreed =
    changing.length > 0 && (await confirm(flags, `Tidy ${plural(changing.length, 'project')}?`, diff));
  const done = await all.each(isAgreed ? changing : [], async ({ plan }) => {
    await applyPlan(plan, { stateDir: environment.stateDir, environment, command: 'memory tidy' });
    return {};
  });

  const projects = planned.map(({ plan }) => ({
    applied: done.some((one) => one.plan === plan),
    ...planJson(plan, flags.diff ? all.show : undefined),
  }));
  const looked = `Looked at ${plural(planned.length, 'project')} with memories.`;
  const closing = isAgreed
    ? [
        [green(`Tidied ${plural(done.length, 'project')}.`), ` ${NEEDS_NEW_SESSION}`],
        ...done.map(({ fleet }) => `To undo: ${commandIn(fleet.root, ['undo'])}`),
      ]
    : changing.length > 0
      ? [dim(NOTHING_WRITTEN)]
      : [[bold('Nothing to change.'), ` ${looked}${planned.length > 0 ? ` ${ALL_TIDY}` : ''}`]];
  all.conclude(flags, { command: 'memory tidy', applied: done.length > 0, projects }, [closing]);
}
