import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectKey } from '@memfleet/model/claude-code';
import type { Demo } from '@memfleet/sandbox/demo';
import { benchFleet } from './bench/fleet.ts';
import {
  MEMFLEET,
  machine,
  type NodeRun,
  type Summary,
  summaryOf,
  timedNode,
  unlessQuick,
} from './bench/measure.ts';

const ROUNDS = unlessQuick(3, 1);
const COMMANDS = [['lint'], ['migrate', '--dry-run'], ['migrate', '--yes'], ['undo', '--yes']];
/** Agents and memories, before and after one or both are multiplied by ten. */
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
  [
    [20, 1_000],
    [200, 10_000],
  ],
] as const;

/** An index that has changed since must be merged, which is the slow way for an undo. */
function saveOneEach({ agents, path }: Demo): void {
  for (const { name, dir } of agents) {
    const { autoMemoryDirectory } = JSON.parse(readFileSync(join(dir, '.claude/settings.json'), 'utf8'));
    appendFileSync(path(`${autoMemoryDirectory}/MEMORY.md`), `- ${name} has learnt something new\n`);
  }
}

function run(fleet: Demo, args: string[]): NodeRun {
  if (args[0] === 'undo') saveOneEach(fleet);
  const result = timedNode(fleet, MEMFLEET, args);
  if (args.includes('--yes') && !/^(Done|Undone)\./m.test(result.stdout)) throw new Error(result.stderr);
  return result;
}

function measure([agents, memories]: readonly [number, number]) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const fleet = benchFleet(agents, memories);
    const runs = COMMANDS.map((args) => run(fleet, args));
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

const [agents, memories] = unlessQuick<[number, number]>([200, 10_000], [3, 100]);
const untraced = benchFleet(agents, memories);
for (const { dir } of untraced.agents)
  rmSync(untraced.path(`$SESSIONS/${projectKey(dir)}`), { recursive: true });
const { text } = summaryOf([run(untraced, ['migrate', '--yes'])]);
console.log(`${agents} agents with no sessions on record, ${memories} memories\n  migrate --yes: ${text}`);
rmSync(untraced.dir, { recursive: true, force: true });
