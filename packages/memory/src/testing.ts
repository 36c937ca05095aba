import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyPlan, applyUndo, planMergeBack, planUndo, type UndoPlan } from '@memfleet/history';
import type { Plan } from '@memfleet/history/plan';
import { type Fleet, storesOf } from '@memfleet/model';
import { fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Tree } from '@memfleet/sandbox';

export const numbered = (count: number, line: (number: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');

export const subagent = (name: string, scope: string): Tree => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Works.\nmemory: ${scope}\n---\nWork.\n`,
});

/** The root, `repo`, and the agents `ann` and `bob` with the stores `~/m/ann` and `~/m/bob`. */
export const TWO_AGENTS: Tree = Object.fromEntries(
  ['ann', 'bob'].flatMap((name) => [
    [`agents/${name}/CLAUDE.md`, `You are ${name}.\n`],
    [`agents/${name}/.claude/settings.json`, { autoMemoryDirectory: `~/m/${name}` }],
  ]),
);

export function project(tree: Tree) {
  const sandbox = createSandbox({ 'CLAUDE.md': '# Project\n', ...tree });
  const fleet = () => fleetIn(sandbox);
  const { environment } = fleet();
  const dirOf = (store: string) => storesOf(fleet()).find(({ name }) => name === store)?.dir ?? '';
  return {
    ...sandbox,
    fleet,
    dirOf,
    /** Empty if there is no such file. */
    read(store: string, file = 'MEMORY.md'): string {
      const path = join(dirOf(store), file);
      return existsSync(path) ? readFileSync(path, 'utf8') : '';
    },
    filesOf: (store: string) =>
      readdirSync(dirOf(store))
        .filter((name) => !name.startsWith('.'))
        .sort(),
    async apply<Own extends Plan>(planner: (fleet: Fleet) => Own): Promise<Own> {
      const plan = planner(fleet());
      await applyPlan(plan, { stateDir: environment.stateDir, environment, command: 'test' });
      return plan;
    },
    async undo({ mergesBack = false } = {}): Promise<void> {
      const plan = planUndo(sandbox.repo, environment.stateDir, { environment }) as UndoPlan;
      await applyUndo(mergesBack ? planMergeBack(fleet(), plan).plan : plan, environment);
    },
  };
}
