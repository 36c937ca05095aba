import { MemfleetError } from '@memfleet/base/files';
import { assertNotInterrupted } from '@memfleet/history';
import { planFixes } from '@memfleet/lint';
import { loadFleet } from '@memfleet/model';
import { offerPlan } from '../offer.ts';
import { print } from '../terminal/output.ts';
import type { Fix } from './lint-one.ts';

export const offerFixes: Fix = async (fleet, location, options, flags) => {
  if (!['text', 'json'].includes(flags.format))
    throw new MemfleetError(`--fix cannot show its plan as ${flags.format}`, {
      code: 'usage',
      nextStep: 'Use --format text or json.',
    });
  assertNotInterrupted(fleet.environment.stateDir, fleet.root);
  const plan = await planFixes(fleet, options);
  const outcome = await offerPlan(
    {
      name: 'lint --fix',
      plan,
      location,
      fleet,
      whenEmpty: () => 'No finding has a fix that surely keeps the meaning.',
    },
    flags,
  );
  if (flags.format === 'text') print(['']);
  const now = outcome.applied
    ? loadFleet({ dir: fleet.root, environment: fleet.environment, agents: flags.agent })
    : fleet;
  return { fleet: now, json: outcome.json };
};
