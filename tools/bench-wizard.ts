import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { createDemo } from '@memfleet/sandbox/demo';
import { MEMFLEET, machine, median, unlessQuick } from './bench/measure.ts';

const [AGENTS, MEMORIES, PRESSES] = unlessQuick<[number, number, number]>([50, 5_000, 40], [50, 200, 4]);
/** A held key repeats about this often. */
const GAP_MS = 30;
const [DOWN, PAGE_DOWN, ENTER, ESCAPE, BACKSPACE] = ['\u001b[B', '\u001b[6~', '\r', '\u001b', '\u007f'];

/** Pipes that pass for a terminal, so that nothing stands between a redraw and the clock. */
const AS_TERMINAL = `data:text/javascript,import{isMainThread}from"node:worker_threads";if(isMainThread)for(const s of[process.stdin,process.stdout,process.stderr])Object.assign(s,{isTTY:true,columns:80,rows:24,setRawMode(){}})`;

const demo = createDemo({ agents: AGENTS, memories: MEMORIES });
const child = spawn(process.execPath, ['--import', AS_TERMINAL, MEMFLEET], {
  cwd: demo.repo,
  // Without git, every persona counts as private and gets no core.
  env: { ...demo.variables, PATH: '/usr/bin:/bin' },
  stdio: ['pipe', 'pipe', 'inherit'],
});
let drawn = '';
child.stdout.setEncoding('utf8').on('data', (text: string) => {
  drawn += text;
});

async function pressUntil(key: string, shown: string): Promise<number> {
  const start = performance.now();
  drawn = '';
  child.stdin.write(key);
  while (!drawn.includes(shown)) await once(child.stdout, 'data');
  return performance.now() - start;
}

async function open(step: string, shown: string, key = ENTER): Promise<void> {
  console.log(`${step} opens in ${((await pressUntil(key, shown)) / 1000).toFixed(1)} s`);
  await setTimeout(200);
}

const all: number[] = [];
async function measure(what: string, keys: string[]): Promise<void> {
  const times: number[] = [];
  for (let press = 0; press < PRESSES; press++) {
    times.push(await pressUntil(keys[press % keys.length] as string, '\u001b[2K'));
    await setTimeout(GAP_MS);
  }
  all.push(...times);
  console.log(
    `  ${what}: median ${median(times).toFixed(1)} ms, slowest ${Math.max(...times).toFixed(1)} ms`,
  );
}

try {
  console.log(`${machine()}, ${AGENTS} agents, ${MEMORIES} memories`);
  await open('Fleet', 'Untick any', '');
  await measure('move', [DOWN]);
  await open('Diagnosis', 'Today the fleet');
  await measure('scroll', [DOWN]);
  await open('Memory', 'undecided');
  await measure('move', [DOWN, PAGE_DOWN]);
  await measure('mark', [' ']);
  await measure('assign and undo', ['2', '3', 'a', 'u']);
  await pressUntil('/', 'Search');
  await measure('search', ['c', 'a', BACKSPACE, BACKSPACE]);
  await pressUntil(ESCAPE, 'undecided');
  await open('Imports', 'Tick what');
  await measure('tick and move', [' ', ' ', DOWN, DOWN]);
  await open('Core', 'will be sent');
  await measure('pin and move', ['p', DOWN]);
  await pressUntil('\t', 'pin or drop');
  await measure('scroll', [DOWN]);
  await open('Review', '(y/N)');
  await pressUntil('d', '---');
  await measure('scroll the diff', [DOWN, PAGE_DOWN]);
  all.sort((a, b) => a - b);
  console.log(
    `${all.length} presses: median ${median(all).toFixed(1)} ms, slowest ${all.at(-1)?.toFixed(1)} ms`,
  );
} finally {
  child.kill();
  await once(child, 'exit');
  rmSync(demo.dir, { recursive: true, force: true });
}
