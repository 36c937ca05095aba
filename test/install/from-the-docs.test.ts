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

it.for(FOR_DEVELOPERS)('runs %s', SLOW, async (line, { skip }) => {
  skip(line.includes('MEMFLEET_SAMPLES') && !HAS_SAMPLES, 'there are no samples');
  const quick = line.startsWith('npm run') && !line.includes(' -- ') ? '-- --quick' : '--quick';
  expect(await shell(`${line} ${quick}`, { MEMFLEET_SAMPLES: HAS_SAMPLES ? ARCHIVE : '' })).toMatch(/\d/);
});
