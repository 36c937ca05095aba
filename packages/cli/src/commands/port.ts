import { join } from 'node:path';
import { MemfleetError } from '@memfleet/base/files';
import { assertNotInterrupted } from '@memfleet/history';
import { type PortOptions, planPort } from '@memfleet/migrate';
import { environmentOf } from '@memfleet/model';
import { coresView } from '@memfleet/views/cores';
import type { ChangeFlags } from '../flags.ts';
import { runOffer } from '../offer.ts';
import { announceDemo, demoEnvironment, locationAt } from '../open-fleet.ts';

type PortFlags = ChangeFlags & Pick<PortOptions, 'budget' | 'full' | 'memoryRoot'>;

export async function run(
  source: string | undefined,
  dir: string | undefined,
  flags: PortFlags,
): Promise<void> {
  if (Boolean(source) === Boolean(flags.demo)) {
    throw new MemfleetError('port needs either an OpenClaw directory or --demo', {
      code: 'usage',
      nextStep: 'For example: memfleet port ~/.openclaw',
    });
  }
  const where = source ? { source, dir: dir ?? '.', environment: environmentOf() } : await newDemo();
  const plan = await planPort({ ...flags, ...where, agents: flags.agent });
  assertNotInterrupted(where.environment.stateDir, plan.root);
  const details = () => coresView(plan.delivered, flags.diff ?? false);
  const location = locationAt(plan.root, where.environment, flags);
  await runOffer(
    { name: 'port', plan, location, details, whenEmpty: () => 'Every agent is ported already.' },
    flags,
  );
}

async function newDemo() {
  const { createOpenClawDemo } = await import('@memfleet/sandbox/demo');
  const { repo, home } = createOpenClawDemo();
  announceDemo(repo);
  return { source: join(home, '.openclaw'), dir: repo, environment: demoEnvironment(home) };
}
