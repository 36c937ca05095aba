import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSandbox } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { beforeAll, expect, it } from 'vitest';
import { RELEASED_API } from '../formats/released-api.ts';
import { trustAndStart } from '../plugin/with-plugin.ts';
import { run, variablesOf } from '../support/cli.ts';
import { act, received, write } from '../support/client.ts';
import { blocksIn } from '../support/docs.ts';
import { expectRoundTrip } from '../support/migration.ts';
import { CLIENT, ROOT } from '../support/programs.ts';
import { packedProject } from './packed.ts';

let project: string;
const bin = (name: string) => join(project, 'node_modules', '.bin', name);

beforeAll(async () => {
  project = await packedProject();
}, 600_000);

it('carries the licence of each library in its bundle', () => {
  const notices = readFileSync(
    join(project, 'node_modules/memfleet/dist/THIRD-PARTY-LICENSES.txt'),
    'utf8',
  ).split(/^-{80}$/m);
  const names = notices.map((notice) => notice.trim().split(' ')[0]);
  expect(names).toEqual(
    expect.arrayContaining([
      'commander',
      'ink',
      'micromark',
      'unbash',
      '@secretlint/secretlint-rule-preset-recommend',
    ]),
  );
  expect(notices.filter((notice) => !/copyright|permission/i.test(notice))).toEqual([]);
});

it('migrates and undoes the demo', () => expectRoundTrip(bin('memfleet')));

it('writes hooks that reach the real client', async () => {
  const demo = createDemo();
  await run(bin('memfleet'), ['migrate', '--yes', demo.repo], { variables: variablesOf(demo) });
  const { main, subagent } = await received(demo, { dir: 'agents/forge' });
  expect(main).toContain('Never force-push to main.');
  expect(subagent).not.toContain('Never force-push to main.');
});

it('has a plugin that is valid, and whose guard runs in the real client', async () => {
  const sandbox = createSandbox({ 'CLAUDE.md': '# Project\n' });
  const variables = { ...variablesOf(sandbox), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
  const plugin = join(project, 'node_modules/memfleet/plugin');
  const versionIn = (file: string) => JSON.parse(readFileSync(join(plugin, file), 'utf8')).version;
  expect(versionIn('.claude-plugin/plugin.json')).toBe(versionIn('../package.json'));
  for (const target of [plugin, join(plugin, '.claude-plugin/plugin.json')]) {
    const { code, stdout } = await run(CLIENT, ['plugin', 'validate', '--strict', target], { variables });
    expect(code, stdout).toBe(0);
  }
  await run(bin('memfleet'), ['init', '--plugin', '--yes', sandbox.repo], { variables });
  await trustAndStart(sandbox);
  const { text } = await act(sandbox, {}, [
    write(sandbox.path('CLAUDE.local.md'), 'Be kind.\n'.repeat(2_000)),
  ]);
  expect(text).toContain('over the budget of 10,000');
});

async function compile(file: string, source: string): Promise<void> {
  writeFileSync(join(project, file), source);
  const options = { module: 'nodenext', target: 'es2023', strict: true, skipLibCheck: false, types: [] };
  writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions: options, files: [file] }));
  expect(
    await run(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', project]),
  ).toMatchObject({ code: 0, stdout: '' });
}

// The compiler fails on a type that is missing, and Node on a value.
it('still exports all that a release has', async () => {
  const lines = Object.entries(RELEASED_API).map(
    ([name, exports]) => `export { ${exports.join(', ')} } from 'memfleet/${name}';`,
  );
  await compile('released.ts', lines.join('\n'));
  expect(await run(process.execPath, [join(project, 'released.js')])).toMatchObject({ code: 0, stderr: '' });
});

it('exports an API whose types stand on their own', async () => {
  const modules = readdirSync(join(ROOT, 'packages/cli/src/api')).map((name) => name.replace(/\.ts$/, ''));
  const source = `${modules.map((name) => `import 'memfleet/${name}';`).join('\n')}
import { lint } from 'memfleet/lint';
import { loadFleet } from 'memfleet/model';
const { findings } = await lint(loadFleet({ dir: '.' }));
// @ts-expect-error A line is a number.
findings[0]?.line.toUpperCase?.();
console.log(findings[0]?.rule);`;
  await compile('use.ts', source);

  const demo = createDemo();
  const outcome = await run(process.execPath, [join(project, 'use.js')], {
    cwd: demo.repo,
    variables: variablesOf(demo),
  });
  expect(outcome).toMatchObject({ stderr: '', stdout: 'shared-memory\n' });
});

it("runs the manual's example of the API", async () => {
  const demo = createDemo({ memories: 5 });
  writeFileSync(join(project, 'example.js'), blocksIn('docs/reference.md', 'ts').join('\n'));
  const options = { cwd: demo.repo, variables: variablesOf(demo) };
  expect(await run(process.execPath, [join(project, 'example.js')], options)).toMatchObject({ code: 0 });
  expect(await run(bin('memfleet'), ['lint'], options)).toMatchObject({ code: 0 });
});
