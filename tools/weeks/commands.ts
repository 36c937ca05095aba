import { lint, planFixes } from '@memfleet/lint';
import { planMigrate } from '@memfleet/migrate';
import type { Plan } from '@memfleet/plan';
import { planSplit } from '@memfleet/split';
import { applyPlan, applyUndo, planMergeBack, planUndo } from '@memfleet/undo';
import { hasNewestText, hasNewestWords, isOf, reachableFrom } from './look.ts';
import type { World } from './world.ts';

export async function apply(world: World, command: string, plan: Plan, onUndo = () => {}): Promise<void> {
  await applyPlan(plan, { stateDir: world.environment.stateDir, command });
  if (plan.changes.length > 0) world.undos.push(onUndo);
}

/** With the former stores that lint names, as a user who follows its advice would run it. */
export async function split(world: World, checkout = world.repo): Promise<string> {
  const { findings } = await lint(world.load(checkout));
  const from = findings.flatMap(({ fix }) => /split --from ([^\s`]+)/.exec(fix)?.[1] ?? []);
  const [command, planner] = world.random.pick([
    ['split', planSplit],
    ['migrate', planMigrate],
  ] as const);
  const lacking = world.people.filter(({ lacksShared }) => lacksShared);
  await apply(world, command, planner(world.load(checkout), { from }), () => {
    for (const person of lacking) person.lacksShared = true;
  });
  for (const person of lacking) person.lacksShared = false;
  const again = planner(world.load(checkout));
  if (again.changes.length > 0) throw new Error(`A second ${command} would: ${again.summary.join(' ')}`);
  // What an undo has put back for an agent that has gone stays in the shared store, where it was before.
  for (const fact of checkout === world.repo ? world.facts : [])
    fact.isAway &&= !world.people.some((person) => person === fact.owner);
  return [command, ...from.map((dir) => `--from ${dir}`)].join(' ');
}

export async function fix(world: World): Promise<string> {
  await apply(world, 'lint --fix', await planFixes(world.load()));
  return 'lint --fix';
}

export async function undo(world: World): Promise<string | undefined> {
  const { environment, repo, random } = world;
  const plain = planUndo(repo, environment.stateDir, { environment, force: true });
  if (!plain) return undefined;
  const merges = random.chance(0.5);
  const before = world.stores();
  world.hasCrossedStores ||= world.hasMoved || world.hasCloned;
  await applyUndo(merges ? planMergeBack(world.load(), plain).plan : plain, environment);

  world.undos.pop()?.();

  const after = world.stores();
  for (const fact of world.facts) {
    const [from, to] = [before, after].map((stores) => fact.owner && stores.get(fact.owner));
    const wasAlone = [...before.values()].filter((store) => store === from).length === 1;
    // What --merge-back promises is checked at once. Any other undo says what it leaves for the next split.
    const isPromised =
      merges &&
      ![...after.values()].includes(from ?? '') &&
      wasAlone &&
      !world.hasMoved &&
      !world.copiedStores.has(to ?? '');
    const seen = [...after].flatMap(([person, store]) =>
      reachableFrom(store)
        .filter((one) => isOf(fact, one))
        .map((one) => ({ ...one, person, store })),
    );
    const own = seen.filter(({ person }) => person === fact.owner);
    const isInPlace =
      own.length === 1 &&
      seen.every((one) => one.store === to && hasNewestText(fact, one) && hasNewestWords(fact, one));
    if (!isPromised && !isInPlace) fact.isAway = true;
  }
  return `undo${merges ? ' --merge-back' : ''} of ${plain.journal.command} ${plain.entry.id}`;
}
