import { rmSync } from 'node:fs';
import { createSandbox } from '@memfleet/sandbox';
import { HEAP_LIMIT, PAST_LIMITS, SMALL_FLEET } from '../test/input/past-limits.ts';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';

const ROUNDS = unlessQuick(3, 1);

console.log(`${machine()}, median of ${ROUNDS} rounds`);
for (const [words, tree] of Object.entries(PAST_LIMITS).slice(unlessQuick(0, -1))) {
  const sandbox = createSandbox({ ...SMALL_FLEET, ...tree() });
  sandbox.variables.NODE_OPTIONS = HEAP_LIMIT;
  const times = ['lint', 'migrate'].map((command) => {
    const runs = Array.from({ length: ROUNDS }, () => timedNode(sandbox, MEMFLEET, [command]));
    if (!runs.every(({ stderr }) => stderr.includes(words))) throw new Error(`not refused: ${words}`);
    return `${command} ${summaryOf(runs).text}`;
  });
  console.log(`${words}: ${times.join('; ')}`);
  rmSync(sandbox.dir, { recursive: true });
}
