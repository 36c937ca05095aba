// Keeps what this memfleet stores, for later ones to be tested against. Run it once for each new format:
// npx tsx test/formats/freeze.ts v5, or slim-v3, memory-v2, sync-v2, history-v2 or hook-v5 for what those commands store
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { environmentOf } from '@memfleet/model';
import { createSandbox } from '@memfleet/sandbox';
import { syncDirOf } from '@memfleet/sync';
import { gitIn } from '@memfleet/sync/testing';
import { saveChoices, savedChoicesFile } from '../../packages/wizard/src/saved-choices.ts';
import { succeed } from '../support/cli.ts';
import { ROOT } from '../support/programs.ts';
import { stopRunners } from '../support/runners.ts';
import {
  BEFORE_DISTILLING,
  BEFORE_MIGRATING,
  BEFORE_SLIMMING,
  BEFORE_TIDYING,
  FROZEN_DIR,
  FROZEN_ID,
  filesBelow,
  moved,
  THAWED_ID,
} from './frozen.ts';

const target = join(ROOT, 'test/formats', process.argv[2] ?? '');
if (existsSync(target)) throw new Error('Name a directory that does not exist yet, such as v3.');

const kind = /^[a-z]+(?=-)/.exec(basename(target))?.[0];
const sandbox = createSandbox(
  { slim: BEFORE_SLIMMING, memory: BEFORE_TIDYING, hook: BEFORE_DISTILLING }[kind ?? ''] ?? BEFORE_MIGRATING,
);
const plan = sandbox.path('../plan.json');
const choices = savedChoicesFile(environmentOf(sandbox.variables).stateDir, sandbox.repo);
if (kind === 'memory') {
  await succeed(sandbox, ['memory', 'share', 'deploys.md', '--yes']);
  await succeed(sandbox, ['memory', 'pin', 'History, note 1,*', '--yes']);
  await succeed(sandbox, ['memory', 'tidy', '--plan-out', plan, '--dry-run']);
  writeFileSync(plan, readFileSync(plan, 'utf8').replaceAll('"verdict": null', '"verdict": "keep"'));
  await succeed(sandbox, ['memory', 'tidy', '--plan', plan, '--yes']);
  saveChoices(choices, { shared: true });
} else if (kind === 'hook') {
  await succeed(sandbox, ['migrate', '--budget', '1500', '--yes']);
} else if (kind === 'history') {
  await succeed(sandbox, ['memory', 'pin', 'lunch.md', '--yes']);
} else if (kind === 'sync') {
  const remote = sandbox.path('../remote.git');
  gitIn(sandbox, sandbox.dir, 'init', '--bare', remote);
  // The store is known by this path, so it must not depend on where the fleet is.
  await succeed(sandbox, ['split', '--assign', 'deploys.md=a', '--memory-root', '~/stores', '--yes']);
  const variables = { MEMFLEET_MACHINE: 'laptop' };
  await succeed(sandbox, ['sync', '--remote', remote, '--fleet', 'studio', '--yes'], { variables });
  // As text, from which git makes the very same commits again.
  writeFileSync(sandbox.path('../history.txt'), `${gitIn(sandbox, remote, 'fast-export', '--all')}\n`);
  const syncDir = syncDirOf({ root: sandbox.repo, environment: environmentOf(sandbox.variables) });
  for (const dir of [remote, join(syncDir, 'history.git')]) rmSync(dir, { recursive: true });
} else if (kind === 'slim') {
  await succeed(sandbox, [
    'slim',
    '--budget',
    '600',
    '--to',
    'History=demand',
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
  saveChoices(choices, { mainOnly: true, budget: 1500 });
}

copyFileSync(join(sandbox.dir, THAWED_ID), join(sandbox.dir, FROZEN_ID));
for (const [name, text] of Object.entries(moved(filesBelow(sandbox.dir), sandbox.dir, FROZEN_DIR))) {
  mkdirSync(dirname(join(target, name)), { recursive: true });
  writeFileSync(join(target, name), text);
}
stopRunners();
