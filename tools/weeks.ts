import { parseArgs } from 'node:util';
import { type Played, play, randomHistory } from './weeks/play.ts';
import { shrink, signatureOf } from './weeks/shrink.ts';
import { STEPS } from './weeks/steps/index.ts';
import { textOf } from './weeks/written.ts';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '500' },
    steps: { type: 'string', default: '30' },
    seed: { type: 'string', default: String(Date.now() % 1e9) },
    only: { type: 'string' },
    without: { type: 'string' },
    shrink: { type: 'string', default: '1' },
    keep: { type: 'string' },
    quick: { type: 'boolean' },
  },
});

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

const number = (flag: 'runs' | 'steps' | 'seed' | 'shrink') =>
  /^\d+$/.test(values[flag]) ? Number(values[flag]) : fail(`--${flag} takes a whole number.`);
const [first, runs, length] = values.quick ? [1, 1, 5] : [number('seed'), number('runs'), number('steps')];
const [toShrink, without] = [number('shrink'), values.without?.split(',') ?? []];
if (without.some((kind) => !(kind in STEPS)))
  fail(`--without takes some of ${Object.keys(STEPS).join(',')}.`);

const seeds = values.only?.split(',').map(Number) ?? Array.from({ length: runs }, (_, at) => first + at);
const failures = new Map<string, number[]>();

/** Prints a failed history. Shrinking is slow, so only the first few of a kind are shrunk. */
async function tell(seed: number, played: Played, signature: string): Promise<void> {
  const alike = [...(failures.get(signature) ?? []), seed];
  failures.set(signature, alike);
  const short = alike.length <= toShrink ? await shrink(played) : played;
  if (values.keep) await play(() => short.steps, { keepIn: values.keep });
  console.log(`\n  Seed ${seed}, in ${short.steps.length} of its ${played.steps.length} steps:`);
  for (const [at, line] of short.story.entries()) console.log(`  ${at}. ${line}`);
  console.log(`  ${short.fault?.message}\n  As a test: ${textOf(short.steps)}\n`);
}

const refusals = new Map<string, number>();
let [commands, steps, failed, refused] = [0, 0, 0, 0];
const start = performance.now();
for (const seed of seeds) {
  const began = performance.now();
  const played = await play(randomHistory(seed, length, without));
  const signature = signatureOf(played);
  const took = Math.round(performance.now() - began);
  console.log(`seed ${seed}: ${played.steps.length} steps, ${took} ms${signature ? `, ${signature}` : ''}`);
  if (signature) await tell(seed, played, signature);
  for (const refusal of played.refusals.filter((one) => one !== undefined)) {
    const cause = refusal.replace(/\S*\/\S*|\b(?:ann|bob|cat|dan|shop|[a-z]*\d[\w-]*)\b/g, '…');
    refusals.set(cause, (refusals.get(cause) ?? 0) + 1);
    refused++;
  }
  commands += played.refusals.length;
  steps += played.steps.length;
  if (signature) failed++;
}
const each = Math.round((performance.now() - start) / seeds.length);

for (const [signature, all] of failures)
  console.log(`
${signature}: seeds ${all.join(', ')}`);
console.log(`\n${refused} of ${commands} commands were refused`);
for (const [cause, count] of [...refusals].sort((a, b) => b[1] - a[1])) console.log(`  ${count} × ${cause}`);
console.log(
  `${seeds.length} histories from seed ${seeds[0]}, ${steps} steps, ${each} ms a history: ${failed} with a fault`,
);
if (failed > 0) process.exitCode = 1;
