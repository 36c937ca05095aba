import { readFileSync, rmSync } from 'node:fs';
import { formatNumber, sumOf } from '@memfleet/base/files';
import type { ShownBlock } from '@memfleet/report';
import type { Sandbox } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import type { SlimPlan } from '@memfleet/slim';
import { MEMFLEET, machine, summaryOf, timedNode, unlessQuick } from './bench/measure.ts';
import { onEachProject } from './bench/samples.ts';
import { type Labels, labelsBeside, scoreOf, sharesOf } from './evaluate/needs.ts';

const LARGE_CHARS = unlessQuick(500_000, 20_000);
const samples = process.env.MEMFLEET_SAMPLES;

const percent = (share: number) => (Number.isNaN(share) ? '' : `${(share * 100).toFixed(1)}%`);

function jsonOf<Result>(repo: Sandbox, ...args: string[]): Result {
  const { stdout, stderr } = timedNode(repo, MEMFLEET, [...args, '--format', 'json']);
  const result = JSON.parse(stdout);
  if (result.error) throw new Error(stdout + stderr);
  return result;
}

function measure(repo: Sandbox, labels: Labels | undefined) {
  const { briefs } = jsonOf<SlimPlan>(repo, 'slim', '--yes');
  const scores = Object.keys(labels?.subagents ?? {}).map((subagent) => {
    const { blocks } = jsonOf<{ blocks: ShownBlock[] }>(repo, 'report', '--subagent', subagent);
    return scoreOf(labels as Labels, subagent, repo.repo, blocks.map(({ text }) => text ?? '').join('\n'));
  });
  return { briefs, scores };
}

function sampleTable(samples: string): void {
  const labels = labelsBeside(samples);
  const rows = ['projects.tar.gz', 'teams.tar.gz']
    .flatMap((archive) =>
      onEachProject(samples, (repo, name) => ({ name, ...measure(repo, labels[name]) }), archive),
    )
    .filter(({ briefs }) => briefs.length > 0);
  const all = {
    name: 'All',
    briefs: rows.flatMap(({ briefs }) => briefs),
    scores: rows.flatMap(({ scores }) => scores),
  };
  console.log('Project | Briefs | Inherited | Size | Paid in full | Lines added | Gets | Least | Spared');
  for (const { name, briefs, scores } of [...rows, all]) {
    const mean = (key: 'before' | 'after' | 'paidInFull') =>
      Math.round(sumOf(briefs, (brief) => brief[key]) / briefs.length);
    const counts = [
      briefs.length,
      mean('before'),
      mean('after'),
      mean('paidInFull'),
      sumOf(briefs, ({ linesAdded }) => linesAdded),
    ];
    const shares = scores.length > 0 ? Object.values(sharesOf(scores)).map(percent) : ['', '', ''];
    console.log([name, ...counts.map(formatNumber), ...shares].join(' | '));
  }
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
if (!runs[0]?.stdout.includes('a brief')) throw new Error(runs[0]?.stderr);
console.log(
  `${machine()}: a CLAUDE.md of ${formatNumber(text.length)} chars is planned in ${summaryOf(runs).text}`,
);
rmSync(large.dir, { recursive: true, force: true });
