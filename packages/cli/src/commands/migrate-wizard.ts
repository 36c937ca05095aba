import { MemfleetError } from '@memfleet/base/files';
import { assertNotInterrupted } from '@memfleet/history';
import { comparisonView } from '@memfleet/views/comparison';
import { dim, green, type Line, sections } from '@memfleet/views/text';
import { type Applied, runWizard } from '@memfleet/wizard';
import { NEEDS_NEW_SESSION } from '../offer.ts';
import { type FleetLocation, openFleet } from '../open-fleet.ts';
import { print } from '../terminal/output.ts';
import type { MigrateFlags } from './migrate-flags.ts';

export async function run(dir: string | undefined, flags: MigrateFlags): Promise<void> {
  const { location } = await openFleet(dir, { ...flags, agent: undefined, demoIsProject: flags.slim });
  const { root, environment } = location;
  assertNotInterrupted(environment.stateDir, root);
  const outcome = await runWizard({ root, variables: { ...environment.variables } }, flags);
  const { applied, failure, instead, followUps = [] } = outcome;

  const plain = { format: 'text', demo: flags.demo };
  if (instead?.command === 'demo') return run(undefined, { ...plain, demo: true });
  if (instead)
    return (await import('./port.ts')).run(instead.source, root, {
      format: 'text',
    });

  if (applied) print(resultView(applied, outcome.lintCounts, location));
  else if (!failure) print([outcome.isUpToDate ? 'Nothing to change.' : 'Nothing was changed.']);
  if (outcome.isSaved)
    print([`Your choices are saved. To go on with them: ${location.commandLine('migrate')}`]);
  if (failure) throw new MemfleetError(failure.message, failure);

  // CI comes first, because a probe that is declined ends the run.
  if (followUps.includes('init')) {
    print(['', dim('The CI set-up is a change of its own. After it, the first undo reverses that alone.')]);
    await (await import('./init.ts')).run(root, { ...plain, workflow: true });
  }
  if (followUps.includes('probe')) {
    print(['']);
    await (await import('./probe.ts')).run(root, {
      ...plain,
      agent: applied?.comparison.map(({ name }) => name),
    });
  }
}

function resultView(
  { summary, comparison, args }: Applied,
  lintCounts: string | undefined,
  location: FleetLocation,
): Line[] {
  return sections([
    [green('Done.'), ...summary.map((line) => `  • ${line}`)],
    comparisonView(comparison),
    [
      ...(lintCounts ? [`Lint: ${lintCounts}`] : []),
      NEEDS_NEW_SESSION,
      `To undo: ${location.commandLine('undo')}`,
      `To repeat these choices: ${location.commandLine('migrate', [...args, '--yes'])}`,
    ],
  ]);
}
