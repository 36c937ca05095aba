import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createSandbox } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { BIN, memfleet, run, succeed, variablesOf } from '../support/cli.ts';
import { ROOT } from '../support/programs.ts';

const load = createRequire(import.meta.url);
const LIBRARIES = ['base/src/lazy', 'model/src/hook-script']
  .map((dir) => join(ROOT, 'packages', dir, 'libraries'))
  .flatMap((dir) => readdirSync(dir).map((name) => [name, dir] as const));

/** Each export with its kind, and with what hangs on it if it is a function. */
const shapeOf = (library: object) =>
  Object.entries(library)
    .filter(([name]) => name !== '__esModule')
    .map(([name, value]) => [name, typeof value, typeof value === 'function' ? Object.keys(value) : []])
    .sort();

it.each(LIBRARIES)('has all that the source has of %s', (name, dir) => {
  expect(shapeOf(load(join(ROOT, 'dist/libraries', name)))).toEqual(shapeOf(load(join(dir, name))));
});

it('lints a plain fleet without loading a lazy library', async () => {
  const sandbox = createSandbox({
    'CLAUDE.md': 'Use tabs.\n',
    '../list.cjs': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));",
  });
  const { stderr } = await run(process.execPath, ['--require', sandbox.path('../list.cjs'), BIN, 'lint'], {
    cwd: sandbox.repo,
    variables: variablesOf(sandbox),
  });
  expect(stderr.split('\n').filter((file) => file.includes('dist'))).toEqual([
    BIN,
    join(ROOT, 'dist/lint-main.cjs'),
  ]);
});

const withNotes = () =>
  createSandbox({ 'CLAUDE.md': 'Read the notes.\n', 'memory/a.md': 'Deploy on Mondays.\n' });

it('delivers the files that a glob of --include matches', async () => {
  const sandbox = withNotes();
  await succeed(sandbox, ['distill', '--include', 'memory/*.md', '--yes']);
  expect(readFileSync(sandbox.path('.claude/settings.json'), 'utf8')).toContain('SessionStart');
  expect(await succeed(sandbox, ['report', '--show', 'main'])).toContain('Deploy on Mondays.');
});

it('names a file of --include that is missing', async () => {
  const { code, stderr } = await memfleet(withNotes(), ['distill', '--include', 'gone.md']);
  expect(code).toBe(2);
  expect(stderr).toContain('gone.md');
  expect(stderr).not.toContain('unexpected');
});
