import { delimiter, join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { blocksIn, commandsIn, PAGES } from '../support/docs.ts';
import { ARCHIVE, HAS_SAMPLES } from '../support/samples.ts';
import { freshClone, install, scratchDir } from './fresh-clone.ts';

const [START = '', TEST, ...OWN_FLEET] = commandsIn('README.md').filter(
  (line) => !line.startsWith('memfleet'),
);
const FOR_DEVELOPERS = PAGES.slice(1)
  .flatMap(commandsIn)
  .filter((line) => !line.startsWith('memfleet'));
const SLOW = { timeout: 600_000 };

const clone = freshClone();
const shell = (line: string, variables = {}) => install(clone, 'sh', ['-c', line], variables);
let demoOutput: string;

beforeAll(async () => {
  demoOutput = await shell(START);
}, SLOW.timeout);

it("runs the demo in a fresh clone, and it ends with the README's tables", () => {
  expect(TEST).toBe('npm test');
  expect(demoOutput).toContain(blocksIn('README.md', '')[0]);
});

it('installs from the clone as the README says', SLOW, async () => {
  const prefix = scratchDir();
  const variables = { npm_config_prefix: prefix, PATH: join(prefix, 'bin') + delimiter + process.env.PATH };
  const lines = OWN_FLEET.map((line) => line.replace(/^cd .*memfleet$/, 'memfleet --demo'));
  expect(await install(freshClone(), 'sh', ['-ec', lines.join('\n')], variables)).toContain('Before → after');
});

/** The result that each command is there to give, by its line without the runner. */
const RESULTS: Record<string, RegExp> = {
  conformance: /Tests +\d+ passed/,
  'conformance -- --client 2.1.206': /added \d+ packages?.*Tests +\d+ passed/s,
  'weeks.ts': /^seed 1: [1-9]\d* steps.*: 0 with a fault$/ms,
  'fuzz.ts': /^imports: 5 runs.*no fault.*\n(?:(?:index|hooks|transcripts): 5 runs.*no fault.*\n){3}/,
  'bench-slim.ts': /a CLAUDE\.md of [\d,]+ chars is planned in [\d.]+ s/,
  'bench-memory.ts':
    /in 1 stores \| search, two rare words \| [\d.]+ s.*in 50 stores \| tidy, planned \| [\d.]+ s/s,
  'bench-recall.ts': /a prompt \d+ ms \| after a save \d+ ms \| no cache [\d,]+ ms/,
  'bench-overview.ts': /^12 projects .* the overview \| [\d.]+ s/m,
  'bench-sync.ts': /^the first \| [\d.]+ s.*^nothing changed \| [\d.]+ s.*^one file changed \| [\d.]+ s/ms,
  'bench-guard.ts': /^a new topic file \| \d+ ms.*^more text in CLAUDE\.md \| \d+ ms/ms,
  'bench-lint.ts': /^1 agent \| [\d.]+ s, \d+ MB \| [\d.]+ s, \d+ MB \| .*[1-9]\d* errors?/m,
  'bench-scaling.ts':
    /lint: .* times as long.*migrate --yes: .* times as long.*undo --yes: .* times as long/s,
  'bench-transcripts.ts': /^placed [1-9]\d* memories by their writes$.*^memfleet split: [\d.]+ s/ms,
  'bench-usage.ts': /with [1-9][\d,]* requests.*^ {2}memfleet report --usage: [\d.]+ s/ms,
  'bench-wizard.ts': /^Review opens in [\d.]+ s.*^[1-9]\d* presses: median [\d.]+ ms/ms,
  'bench-limits.ts': /^nest more than 100 deep: lint [\d.]+ s.*migrate [\d.]+ s/m,
  'evaluate-search.ts': /^ +search, first: [1-9]\d* of 75.*^ +recall, among five: [1-9]\d* of 75/ms,
  'evaluate-secrets.ts': /^First set: \d+ formats\. Missed \d+ of [1-9].*^Second set: \d+ formats/ms,
  'evaluate-suggestions.ts "$MEMFLEET_SAMPLES"': /pooled +│ [1-9]\d* +│ [1-9]\d* +│/,
};

/** What these add where there are samples. */
const ON_SAMPLES: Record<string, RegExp> = {
  'bench-slim.ts': /^All \| [1-9]/m,
  'bench-lint.ts': /^the median project: [\d.]+/m,
};

const nameOf = (line: string) => line.replace(/^(?:npm run |npx tsx tools\/)/, '');

it('knows the result of each command for developers, and of no other', () => {
  expect(FOR_DEVELOPERS.map(nameOf).sort()).toEqual(Object.keys(RESULTS).sort());
});

it.for(FOR_DEVELOPERS)('runs %s', SLOW, async (line, { skip }) => {
  skip(line.includes('MEMFLEET_SAMPLES') && !HAS_SAMPLES, 'there are no samples');
  const quick = line.startsWith('npm run') && !line.includes(' -- ') ? '-- --quick' : '--quick';
  const variables = { MEMFLEET_SAMPLES: HAS_SAMPLES ? ARCHIVE : '', NO_COLOR: '1' };
  const output = await shell(`${line} ${quick}`, variables);
  expect(output).toMatch(RESULTS[nameOf(line)] as RegExp);
  const onSamples = ON_SAMPLES[nameOf(line)];
  if (HAS_SAMPLES && onSamples) expect(output).toMatch(onSamples);
});
