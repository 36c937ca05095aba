import { rmSync } from 'node:fs';
import { benchFleet } from './bench/fleet.ts';
import { MEMFLEET, machine, type Summary, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';

const ROUNDS = unlessQuick(3, 1);
const COMMANDS = [['lint'], ['migrate', '--dry-run'], ['migrate', '--yes']];
/** Agents and memories, before and after one of them is multiplied by ten. */
const STEPS = [
  [
    [5, 270],
    [50, 270],
  ],
  [
    [50, 270],
    [500, 270],
  ],
  [
    [3, 100],
    [3, 1_000],
  ],
  [
    [3, 1_000],
    [3, 10_000],
  ],
] as const;

function measure([agents, memories]: readonly [number, number]) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const fleet = benchFleet(agents, memories);
    const runs = COMMANDS.map((args) => timedNode(fleet, MEMFLEET, args));
    if (!runs.at(-1)?.stdout.includes('Done.')) throw new Error(runs.at(-1)?.stderr);
    rmSync(fleet.dir, { recursive: true, force: true });
    return runs;
  });
  return COMMANDS.map((_, index) => summaryOf(rounds.flatMap((runs) => runs[index] ?? [])));
}

console.log(`${machine()}, median of ${ROUNDS} rounds`);
for (const [small, large] of STEPS.slice(0, unlessQuick(STEPS.length, 1))) {
  console.log(`${small[0]} → ${large[0]} agents, ${small[1]} → ${large[1]} memories`);
  const [before, after] = [measure(small), measure(large)];
  for (const [index, args] of COMMANDS.entries()) {
    const [from, to] = [before[index], after[index]] as [Summary, Summary];
    console.log(
      `  ${args.join(' ')}: ${from.text} → ${to.text}: ${(to.seconds / from.seconds).toFixed(1)} times as long`,
    );
  }
}
