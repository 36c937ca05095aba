import { readFileSync, rmSync } from 'node:fs';
import { createProjectDemo } from '@memfleet/demo';
import { formatNumber, sumOf } from '@memfleet/files';
import type { Sandbox } from '@memfleet/sandbox';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';
import { onEachProject } from './bench/samples.ts';

const LARGE_CHARS = unlessQuick(500_000, 20_000);
const samples = process.env.MEMFLEET_SAMPLES;

function planOf(repo: Sandbox, ...args: string[]) {
  const { stdout, stderr } = timedNode(repo, MEMFLEET, ['slim', '--format', 'json', ...args]);
  const { inherited, agents } = JSON.parse(stdout);
  if (!inherited) throw new Error(stdout + stderr);
  // The totals also have the listings, which slim leaves alone.
  const growth = agents[0].after.mainThread.chars - agents[0].before.mainThread.chars;
  return { ...inherited[0], main: (inherited[0].before + growth) as number };
}

function sampleTable(samples: string): void {
  const rows = onEachProject(samples, (repo, name) => {
    const [usual, onDemand] = [planOf(repo), planOf(repo, '--on-demand')];
    return {
      name,
      cells: [usual.before, usual.after, usual.main, onDemand.after, onDemand.main] as number[],
    };
  });
  const total = {
    name: 'all',
    cells: [0, 1, 2, 3, 4].map((column) => sumOf(rows, ({ cells }) => cells[column] ?? 0)),
  };
  console.log('project | before | subagent | main thread | subagent, --on-demand | main thread, --on-demand');
  for (const { name, cells } of [...rows, total]) console.log([name, ...cells.map(formatNumber)].join(' | '));
}

if (samples) sampleTable(samples);

const large = createProjectDemo();
const [title = '', ...sections] = readFileSync(large.path('CLAUDE.md'), 'utf8').split(/^(?=## )/m);
const part = (number: number) => sections.map((text) => text.replace('\n', ` ${number}\n`)).join('');
const text =
  title + Array.from({ length: Math.ceil(LARGE_CHARS / part(0).length) }, (_, index) => part(index)).join('');
large.write({ 'CLAUDE.md': text });
const runs = Array.from({ length: unlessQuick(3, 1) }, () =>
  timedNode(large, MEMFLEET, ['slim', '--dry-run']),
);
if (!runs[0]?.stdout.includes('Move')) throw new Error(runs[0]?.stderr);
console.log(
  `${machine()}: a CLAUDE.md of ${formatNumber(text.length)} chars is planned in ${summaryOf(runs).text}`,
);
rmSync(large.dir, { recursive: true, force: true });
