import { rmSync } from 'node:fs';
import { createSandbox } from '@memfleet/sandbox';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';
import { fleetWithMemories, MEMORIES, VOCABULARY } from './bench/memories.ts';

const JOBS: [name: string, args: string[], shows: string][] = [
  ['search, two rare words', ['search', ...VOCABULARY.slice(0, 2)], '.md'],
  ['search, a word in every memory', ['search', 'deploy'], 'The best 20'],
  ['search, Chinese', ['search', '数据库'], '数据库'],
  ['list', ['list'], 'Of the cap'],
  ['tidy, planned', ['tidy', '--dry-run'], 'Nothing'],
];

console.log(machine());
for (const stores of [1, 50]) {
  const fleet = createSandbox(fleetWithMemories(stores));
  for (const [name, args, shows] of JOBS) {
    const runs = Array.from({ length: unlessQuick(5, 1) }, () =>
      timedNode(fleet, MEMFLEET, ['memory', ...args]),
    );
    if (!runs[0]?.stdout.includes(shows)) throw new Error(`${name}: ${runs[0]?.stdout}${runs[0]?.stderr}`);
    console.log(`${MEMORIES} memories in ${stores} stores | ${name} | ${summaryOf(runs).text}`);
  }
  rmSync(fleet.dir, { recursive: true });
}
