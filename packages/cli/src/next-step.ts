import { plural, unlessUnreadable } from '@memfleet/base/files';
import { lint } from '@memfleet/lint';
import { RECALL_OFFER, wouldGainByRecall } from '@memfleet/memory';
import { planMigrate } from '@memfleet/migrate';
import { type Fleet, hasFleet, isOutsideProjects, loadFleet, storesOf, summaryOf } from '@memfleet/model';
import { wouldBrief } from '@memfleet/slim';
import { showOverview } from './all-projects/overview.ts';
import { print } from './terminal/output.ts';
import { canAsk } from './terminal/prompt.ts';

const TIDY = 'A memory index is full, or nearly. Run `memfleet memory tidy`, which shows its plan first.';

/**
 * Prints the command that would help this project most. If that is `migrate`, the default command, it returns its
 * arguments to be run instead.
 */
export async function leadToNextStep(): Promise<string[] | undefined> {
  const fleet = loadFleet({ dir: '.' });
  const advise = (advice: string) => {
    print([advice, '`memfleet --help` lists all the commands.']);
    return undefined;
  };
  if (isOutsideProjects(fleet) && (await showOverview())) return undefined;
  if (!hasFleet(fleet)) {
    const isFull = storesOf(fleet).some((store) => unlessUnreadable(() => summaryOf(fleet, store))?.isFull);
    if (isFull || wouldGainByRecall(fleet)) return advise(isFull ? TIDY : RECALL_OFFER);
    return canAsk() ? ['migrate'] : ['--help'];
  }
  const findings = (await lint(fleet)).findings.filter(({ severity }) => severity !== 'info');
  const has = (rule: string) => findings.some((finding) => finding.rule === rule);

  if (has('shared-memory')) return ['migrate'];
  if (has('memory-cap')) return advise(TIDY);
  if (has('brief-stale'))
    return advise("A subagent's brief needs renewing. Run `memfleet slim`, which shows its plan first.");
  if (mayNeedMigrating(fleet)) return ['migrate'];
  // Someone may not want recall, so the offer hides no other advice.
  if (wouldGainByRecall(fleet)) print([RECALL_OFFER]);
  // The wizard has a step for this.
  if (has('inherited-budget') && wouldBrief(fleet))
    return canAsk()
      ? ['migrate']
      : advise(
          'Each spawn pays in full for more instructions than its budget. Run `memfleet slim`, which shows its plan first.',
        );
  return advise(
    findings.length > 0
      ? `Nothing needs to be moved, but \`memfleet lint\` has ${plural(findings.length, 'finding')}, and says what to do.`
      : 'Nothing needs mending. `memfleet report` shows what each agent is given.',
  );
}

/** If planning fails, `migrate` is still the next step, since it says why or asks. */
function mayNeedMigrating(fleet: Fleet): boolean {
  try {
    return planMigrate(fleet).changes.length > 0;
  } catch {
    return true;
  }
}
