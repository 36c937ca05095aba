import assert from 'node:assert/strict';
import { MemfleetError, memoize } from '@memfleet/base/files';
import { Overlay } from '@memfleet/history/plan';
import { lint } from '@memfleet/lint';
import { type MigrateOptions, planMigrate } from '@memfleet/migrate';
import { contextOf, environmentOf, type Fleet, loadFleet } from '@memfleet/model';
import { report } from '@memfleet/report';
import { createSandbox, type Sandbox, type Tree } from '@memfleet/sandbox';

/** One small fleet on disk, which each run writes its input into. */
export const sandboxFor = memoize(
  (_reader: string): Sandbox =>
    createSandbox({
      'agents/a/CLAUDE.md': '# A\n',
      'agents/a/SOUL.md': 'You are A.\n',
      'agents/a/my notes.md': 'Back\\slash, 100%\r\nи без конца',
      'agents/b/CLAUDE.md': '# B\n',
      '$MEMORY/MEMORY.md': '- [One](one.md)\n- A fact\n',
      '$MEMORY/one.md': 'One.\n',
      '$MEMORY/sub/two.md': 'Two, after [[one]].\n',
    }),
);

export function fleetWith(sandbox: Sandbox, tree: Tree): Fleet {
  sandbox.write(tree);
  return loadFleet({ dir: sandbox.repo, environment: environmentOf(sandbox.variables) });
}

/** Nearly all random input is legal, and a refusal checks nothing. */
const LEAST_ACCEPTED = 0.9;
const tallyOf = memoize((_root: string) => ({ tried: 0, accepted: 0 }));

/** Lints, reports and plans. Gives the fleet as the plan leaves it, or undefined if that was refused with a reason. */
export async function afterEveryCommand(fleet: Fleet, options: MigrateOptions): Promise<Fleet | undefined> {
  const tally = tallyOf(fleet.root);
  tally.tried++;
  let files: Overlay;
  try {
    await lint(fleet);
    await report(fleet);
    files = new Overlay(fleet.files, planMigrate(fleet, options).changes);
  } catch (error) {
    if (error instanceof MemfleetError && error.code !== 'unexpected') return undefined;
    throw error;
  }
  tally.accepted++;

  const after = loadFleet({ dir: fleet.root, environment: fleet.environment, files });
  const stores = after.agents.map((agent) => contextOf(after, agent).memory.dir);
  assert.equal(new Set(stores).size, 3, 'agents share a store after the migration');
  const again = planMigrate(after, options).changes.map(({ path }) => path);
  assert.deepEqual(again, [], 'a second migration changes files');
  return after;
}

/** Fails unless most of a reader's inputs so far were accepted. Says how many were. */
export function assertMostAccepted(reader: string): string {
  const { tried, accepted } = tallyOf(sandboxFor(reader).repo);
  const count = `${accepted} of ${tried} accepted`;
  assert.ok(accepted > 0 && accepted >= tried * LEAST_ACCEPTED, `only ${count}`);
  return count;
}
