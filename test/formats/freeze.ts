// Keeps what this memfleet stores, for later ones to be tested against. Run it once for each new format:
// npx tsx test/formats/freeze.ts v3, or slim-v2 for what slim stores
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { environmentOf } from '@memfleet/model';
import { createSandbox } from '@memfleet/sandbox';
import { saveChoices, savedChoicesFile } from '../../packages/wizard/src/saved-choices.ts';
import { succeed } from '../support/cli.ts';
import { ROOT } from '../support/programs.ts';
import { BEFORE_MIGRATING, BEFORE_SLIMMING, FROZEN_DIR, filesBelow, moved } from './frozen.ts';

const target = join(ROOT, 'test/formats', process.argv[2] ?? '');
if (existsSync(target)) throw new Error('Name a directory that does not exist yet, such as v3.');

const isSlim = basename(target).startsWith('slim-');
const sandbox = createSandbox(isSlim ? BEFORE_SLIMMING : BEFORE_MIGRATING);
const plan = sandbox.path('../plan.json');
if (isSlim) {
  await succeed(sandbox, [
    'slim',
    '--budget',
    '600',
    '--on-demand',
    '--keep',
    'Style',
    '--omit',
    'scout',
    '--plan-out',
    plan,
    '--yes',
  ]);
} else {
  await succeed(sandbox, ['init', '--yes']);
  await succeed(sandbox, ['split', '--assign', 'deploys.md=a', '--plan-out', plan, '--dry-run']);
  await succeed(sandbox, ['migrate', '--plan', plan, '--budget', '1500', '--yes']);
  await succeed(sandbox, ['lint', '--write-baseline']);
  const choices = savedChoicesFile(environmentOf(sandbox.variables).stateDir, sandbox.repo);
  saveChoices(choices, { mainOnly: true, budget: 1500 });
}

for (const [name, text] of Object.entries(moved(filesBelow(sandbox.dir), sandbox.dir, FROZEN_DIR))) {
  mkdirSync(dirname(join(target, name)), { recursive: true });
  writeFileSync(join(target, name), text);
}
