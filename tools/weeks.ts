import { parseArgs } from 'node:util';
import { play } from './weeks/play.ts';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '500' },
    steps: { type: 'string', default: '40' },
    seed: { type: 'string', default: String(Date.now() % 1e9) },
    upkeep: { type: 'boolean' },
    quick: { type: 'boolean' },
  },
});

const [first, runs] = values.quick ? [1, 1] : [Number(values.seed), Number(values.runs)];
let [checked, faults] = [0, 0];
for (let seed = first; seed < first + runs; seed++) {
  try {
    checked += (
      await play(seed, values.quick ? 5 : Number(values.steps), values.upkeep ? 'upkeep' : 'by-hand')
    ).checked;
  } catch (error) {
    console.log(`${(error as Error).message}\n`);
    faults++;
  }
}
console.log(`${runs} runs from seed ${first}: ${checked} checks of a memory, ${faults} runs with a fault`);
if (faults > 0) process.exitCode = 1;
