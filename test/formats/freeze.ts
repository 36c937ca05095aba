// Keeps what this memfleet stores, for later ones to be tested against. Run it once for each new format:
// npx tsx test/formats/freeze.ts v2
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { environmentOf } from '@memfleet/model';
import { createSandbox } from '@memfleet/sandbox';
import { saveChoices, savedChoicesFile } from '../../packages/wizard/src/saved-choices.ts';
import { succeed } from '../support/cli.ts';
import { ROOT } from '../support/programs.ts';
import { BEFORE_MIGRATING, FROZEN_DIR, filesBelow, moved } from './frozen.ts';

const target = join(ROOT, 'test/formats', process.argv[2] ?? '');
if (existsSync(target)) throw new Error('Name a directory that does not exist yet, such as v2.');

const sandbox = createSandbox(BEFORE_MIGRATING);
const plan = sandbox.path('../plan.json');
await succeed(sandbox, ['init', '--yes']);
await succeed(sandbox, ['split', '--assign', 'deploys.md=a', '--plan-out', plan, '--dry-run']);
await succeed(sandbox, ['migrate', '--plan', plan, '--budget', '1500', '--yes']);
await succeed(sandbox, ['lint', '--write-baseline']);
saveChoices(savedChoicesFile(environmentOf(sandbox.variables).stateDir, sandbox.repo), {
  mainOnly: true,
  budget: 1500,
});

for (const [name, text] of Object.entries(moved(filesBelow(sandbox.dir), sandbox.dir, FROZEN_DIR))) {
  mkdirSync(dirname(join(target, name)), { recursive: true });
  writeFileSync(join(target, name), text);
}
