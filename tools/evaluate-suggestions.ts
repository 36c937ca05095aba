// Measures owner suggestions on repos whose agents kept separate stores. See docs/benchmarks.md.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { diskView } from '@memfleet/base/files';
import { Command, InvalidArgumentError } from 'commander';
import { readSample, type Sample } from './evaluate/sample.ts';
import { summarise } from './evaluate/summary.ts';
import { runTrial, type TrialOptions } from './evaluate/trial.ts';

const DEFAULT_SAMPLES = fileURLToPath(new URL('../../shared/samples/real.tar.gz', import.meta.url));
const SEEDS = 20;
const MIN_PRECISION = 0.9;

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** Each repo in `source` where at least two agents have a store. */
function samplesIn(source: string): [name: string, sample: Sample][] {
  if (statSync(source).isDirectory()) {
    return diskView()
      .list(source)
      .map(({ name }): [string, Sample] => [name, readSample(join(source, name))])
      .filter(([, { agents }]) => agents.length > 1);
  }
  const dir = mkdtempSync(join(tmpdir(), 'memfleet-samples-'));
  try {
    execFileSync('tar', ['-xzf', source, '--no-same-owner', '-C', dir], { stdio: 'pipe' });
    return samplesIn(dir);
  } finally {
    rmSync(dir, { recursive: true });
  }
}

const program: Command = new Command('evaluate-suggestions')
  .argument('[samples]', 'a directory of repos, or a .tar.gz of one', DEFAULT_SAMPLES)
  .option('--first-seed <number>', `the first of the ${SEEDS} seeds`, wholeNumber, 1)
  .option('--no-roles', 'leave out the role definitions')
  .option('--no-links', 'delete every [[link]]')
  .option('--shuffle-owners', 'deal the owners out at random')
  .option('--hide-agent', "also hide all of one agent's memories")
  .option('--quick', 'use one seed, which only shows that the evaluation runs')
  .parse();
const { firstSeed, quick, ...options } = program.opts<
  TrialOptions & { firstSeed: number; quick?: boolean }
>();
const source: string = program.processedArgs[0];
const fail = (message: string) => program.error(message, { exitCode: 2 });

let samples: ReturnType<typeof samplesIn> = [];
try {
  if (existsSync(source)) samples = samplesIn(source);
} catch (error) {
  fail(`Cannot read ${source}: ${error instanceof Error ? error.message : error}`);
}
if (samples.length === 0) {
  fail(
    `No samples in ${source}. Name a directory or .tar.gz of repos that each have .claude/agent-memory/<agent>/.`,
  );
}

const seeds = Array.from({ length: quick ? 1 : SEEDS }, (_, at) => firstSeed + at);
const results = samples.map(([name, sample]) => ({
  name,
  outcomes: seeds.flatMap((seed) => runTrial(sample, seed, options)),
}));
const pooled = summarise(results.flatMap(({ outcomes }) => outcomes));
console.table({
  ...Object.fromEntries(results.map(({ name, outcomes }) => [name, summarise(outcomes)])),
  pooled,
});
if (pooled.accepted - pooled.wrong < MIN_PRECISION * pooled.accepted) process.exitCode = 1;
