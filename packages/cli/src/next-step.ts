import { plural } from '@memfleet/files';
import { lint } from '@memfleet/lint';
import { planMigrate } from '@memfleet/migrate';
import { type Fleet, hasFleet, loadFleet } from '@memfleet/model';
import { print } from './terminal/output.ts';
import { canAsk } from './terminal/prompt.ts';

/** Says what would help this project most. Gives the command to run for that, if it is one that only offers a plan. */
export async function leadToNextStep(): Promise<string[] | undefined> {
  const fleet = loadFleet({ dir: '.' });
  if (!hasFleet(fleet)) return canAsk() ? ['migrate'] : ['--help'];
  const findings = (await lint(fleet)).findings.filter(({ severity }) => severity !== 'info');
  const has = (rule: string) => findings.some((finding) => finding.rule === rule);
  const offer = (reason: string, ...command: string[]) => {
    print([`${reason} This is \`memfleet ${command.join(' ')}\`.`, '']);
    return command;
  };

  if (has('shared-memory')) return ['migrate'];
  if (has('memory-cap')) return offer('A memory index is full, or nearly.', 'memory', 'tidy');
  if (mayNeedMigrating(fleet)) return ['migrate'];
  // The wizard has a step for this.
  if (has('inherited-budget'))
    return canAsk() ? ['migrate'] : offer('Subagents inherit more instructions than their budget.', 'slim');
  print([
    findings.length > 0
      ? `Nothing needs to be moved, but \`memfleet lint\` has ${plural(findings.length, 'finding')}, and says what to do.`
      : 'Nothing needs mending. `memfleet report` shows what each agent is given.',
    '`memfleet --help` lists the commands.',
  ]);
  return undefined;
}

/** Where it cannot be planned, `migrate` itself says why, or asks. */
function mayNeedMigrating(fleet: Fleet): boolean {
  try {
    return planMigrate(fleet).changes.length > 0;
  } catch {
    return true;
  }
}
