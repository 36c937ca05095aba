import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createDemo } from '@memfleet/sandbox/demo';
import { describe, expect, it } from 'vitest';
import { run, variablesOf } from '../support/cli.ts';
import { cleanPath, findProgram } from '../support/programs.ts';
import { freshRepo, install, scratchDir } from './fresh-clone.ts';
import { packed } from './packed.ts';

const NODES = [
  { node: 'this Node', dir: dirname(process.execPath) },
  // `.ci/run` installs it.
  { node: 'the newest Node', dir: process.env.MEMFLEET_TEST_NEWEST_NODE ?? '' },
];
const SOURCES = {
  tarball: packed,
  'git URL': async () => `git+${pathToFileURL(freshRepo())}`,
};
const WAYS = Object.entries(SOURCES).flatMap(([source, spec]) =>
  [false, true].map((isGlobal) => ({ way: `the ${source}${isGlobal ? ' with -g' : ''}`, spec, isGlobal })),
);
/** In turn, on one small fleet. */
const BINS: [command: string[], code: number, says: string][] = [
  [['memfleet-lint'], 1, 'shared-memory'],
  [['memfleet', 'migrate', '--yes'], 0, 'Done.'],
  [['memfleet', 'undo', '--yes'], 0, 'Undone.'],
  [['memfleet-split', '--yes'], 0, 'Done.'],
  [['memfleet-pointers', '--yes'], 0, 'Done.'],
  [['memfleet-distill', '--yes'], 0, 'Done.'],
  [['memfleet-slim', '--budget', '100', '--yes'], 0, 'Done.'],
];
const USES_THE_API = `import { lint } from 'memfleet/lint';
import { loadFleet } from 'memfleet/model';
console.log((await lint(loadFleet({ dir: '.' }))).findings[0].rule);`;

for (const { node, dir } of NODES) {
  describe.skipIf(!findProgram('node', dir))(`on ${node}`, () => {
    it.for(WAYS)('every bin and the API work from $way', { timeout: 600_000 }, async ({ spec, isGlobal }) => {
      const prefix = scratchDir();
      const project = isGlobal ? join(prefix, 'lib') : prefix;
      if (!isGlobal) writeFileSync(join(project, 'package.json'), '{}');
      const where = isGlobal ? ['--global', '--prefix', prefix] : [];
      // npm 12 installs from git only when told to.
      const variables = { PATH: dir + delimiter + process.env.PATH, npm_config_allow_git: 'all' };
      await install(prefix, 'npm', ['install', ...where, '--no-audit', '--no-fund', await spec()], variables);

      const modules = join(project, 'node_modules');
      expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['memfleet']);
      expect(readdirSync(join(modules, 'memfleet')).sort()).toEqual([
        'CHANGELOG.md',
        'LICENSE',
        'README.md',
        'dist',
        'docs',
        'package.json',
        'plugin',
      ]);

      const demo = createDemo({ memories: 5 });
      const bins = isGlobal ? join(prefix, 'bin') : join(modules, '.bin');
      const nodeAlone = scratchDir();
      symlinkSync(join(dir, 'node'), join(nodeAlone, 'node'));
      const options = {
        cwd: demo.repo,
        variables: { ...variablesOf(demo), PATH: [bins, nodeAlone, cleanPath()].join(delimiter) },
      };
      writeFileSync(join(project, 'use.mjs'), USES_THE_API);
      expect(await run('node', [join(project, 'use.mjs')], options)).toMatchObject({
        stderr: '',
        stdout: 'shared-memory\n',
      });

      for (const [[bin = '', ...args], code, says] of BINS)
        expect(await run(bin, args, options)).toMatchObject({
          code,
          stdout: expect.stringContaining(says),
        });
    });
  });
}
