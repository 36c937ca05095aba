// Counts the made-up credentials that are missed, and the alarms on real projects' files.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { groupBy, lineAt } from '@memfleet/base/files';
import { findSecrets } from '@memfleet/base/secrets';
import { unlessQuick } from './bench/measure.ts';
import { FIRST_SET } from './secrets/first-set.ts';
import { casesOf, harmlessOf, type TestSet } from './secrets/generate.ts';
import { HELD_OUT_SET } from './secrets/held-out-set.ts';
import { NOTES_SET } from './secrets/notes-set.ts';
import { isMissed } from './secrets/score.ts';
import { SECOND_SET } from './secrets/second-set.ts';
import { THIRD_SET } from './secrets/third-set.ts';

const SEEDS = Array.from({ length: unlessQuick(20, 1) }, (_, at) => 100 + at);
const share = (part: number, all: number) => `${part} of ${all} (${((100 * part) / all).toFixed(1)}%)`;

function score(name: string, set: TestSet): void {
  const cases = SEEDS.flatMap((seed) => casesOf(set, seed));
  const formats = groupBy(cases, ({ format }) => format);
  const missed = groupBy(cases.filter(isMissed), ({ format }) => format);
  const harmless = SEEDS.flatMap((seed) => harmlessOf(set, seed));
  const alarms = harmless.filter((text) => findSecrets(text).length > 0);
  console.log(
    `${name}: ${formats.size} formats. Missed ${share([...missed.values()].flat().length, cases.length)}.`,
  );
  for (const [format, own] of missed)
    console.log(`  ${format}: ${share(own.length, formats.get(format)?.length ?? 0)}`);
  console.log(`  False alarms on harmless lines: ${share(alarms.length, harmless.length)}.`);
}

function alarmsIn(samplesDir: string): void {
  const dir = mkdtempSync(join(tmpdir(), 'samples-'));
  try {
    for (const archive of readdirSync(samplesDir).filter((name) => name.endsWith('.tar.gz')))
      execFileSync('tar', ['-xzf', join(samplesDir, archive), '--no-same-owner', '-C', dir]);
    const files = readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .map((path) => ({ path: relative(dir, path), text: readFileSync(path, 'utf8') }));
    const alarms = files.flatMap(({ path, text }) =>
      findSecrets(text).map(({ kind, offset }) => `  ${path}:${lineAt(text, offset)} ${kind}`),
    );
    const megabytes = files.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) / 1e6;
    console.log(
      [
        `Samples: ${alarms.length} alarms in ${files.length} files, ${megabytes.toFixed(1)} MB.`,
        ...alarms,
      ].join('\n'),
    );
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

score('First set', FIRST_SET);
score('Second set', SECOND_SET);
score('Third set', THIRD_SET);
score('Notes', NOTES_SET);
score('Held-out notes', HELD_OUT_SET);
const samples = process.env.MEMFLEET_SAMPLES ?? '../shared/samples/real.tar.gz';
if (existsSync(samples)) alarmsIn(dirname(samples));
else console.log('Samples: skipped, since MEMFLEET_SAMPLES names no archive.');
