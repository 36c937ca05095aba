import { MemfleetError, memoize } from '@memfleet/files';
import { lint } from '@memfleet/lint';
import { type MigrateOptions, planMigrate } from '@memfleet/migrate';
import { environmentOf, type Fleet, loadFleet } from '@memfleet/model';
import { Overlay } from '@memfleet/plan';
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

/** Lints, reports and plans. Gives the fleet as the plan leaves it, or undefined if that was refused with a reason. */
export async function afterEveryCommand(fleet: Fleet, options: MigrateOptions): Promise<Fleet | undefined> {
  try {
    await lint(fleet);
    await report(fleet);
    const files = new Overlay(fleet.files, planMigrate(fleet, options).changes);
    return loadFleet({ dir: fleet.root, environment: fleet.environment, files });
  } catch (error) {
    if (error instanceof MemfleetError) return undefined;
    throw error;
  }
}
