import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { assertMostAccepted, sandboxFor } from './fuzz/fleet.ts';
import { FEW_SKIPS, READERS } from './fuzz/readers.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '10000' },
    seed: { type: 'string', default: String(Date.now() % 1e9) },
    quick: { type: 'boolean' },
  },
});

for (const name of positionals.length > 0 ? positionals : Object.keys(READERS)) {
  const property = READERS[name];
  if (!property) throw new Error(`Choose from ${Object.keys(READERS).join(', ')}.`);
  const result = await fc.check(property, {
    ...FEW_SKIPS,
    seed: values.quick ? 1 : Number(values.seed),
    numRuns: values.quick ? 5 : Number(values.runs),
  });
  rmSync(sandboxFor(name).dir, { recursive: true });
  console.log(
    `${name}: ${result.numRuns} runs and ${result.numSkips} skipped, with seed ${result.seed}, ${result.failed ? 'FAILED' : `no fault, ${assertMostAccepted(name)}`}`,
  );
  if (!result.failed) continue;
  console.log(fc.defaultReportMessage(result), result.errorInstance ?? '');
  process.exitCode = 1;
}
