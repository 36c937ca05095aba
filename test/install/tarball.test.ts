import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDemo } from '@memfleet/demo';
import { beforeAll, expect, it } from 'vitest';
import { run, variablesOf } from '../support/cli.ts';
import { received } from '../support/client.ts';
import { expectRoundTrip } from '../support/migration.ts';
import { ROOT } from '../support/programs.ts';
import { packed, projectWith } from './packed.ts';

let project: string;
const bin = (name: string) => join(project, 'node_modules', '.bin', name);

beforeAll(async () => {
  project = await projectWith(await packed());
}, 600_000);

it('installs nothing else', () => {
  expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
    'memfleet',
  ]);
});

it('migrates and undoes the demo', () => expectRoundTrip(bin('memfleet')));

it('writes hooks that reach the real client', async () => {
  const demo = createDemo();
  await run(bin('memfleet'), ['migrate', '--yes', demo.repo], { variables: variablesOf(demo) });
  const { main, subagent } = await received(demo, { dir: 'agents/forge' });
  expect(main).toContain('Never force-push to main.');
  expect(subagent).not.toContain('Never force-push to main.');
});

it.each([
  ['memfleet-split', 0, 'Plan'],
  ['memfleet-pointers', 0, 'Plan'],
  ['memfleet-distill', 0, 'Plan'],
  ['memfleet-lint', 1, 'shared-memory'],
])('runs %s on the demo', async (name, code, text) => {
  const outcome = await run(bin(name), ['--demo'], { variables: variablesOf(createDemo({ memories: 1 })) });
  expect(outcome).toMatchObject({ code, stdout: expect.stringContaining(text) });
});

it('exports an API whose types stand on their own', async () => {
  const modules = readdirSync(join(ROOT, 'packages/api/src')).map((name) => name.replace(/\.ts$/, ''));
  const source = `${modules.map((name) => `import 'memfleet/${name}';`).join('\n')}
import { lint } from 'memfleet/lint';
import { loadFleet } from 'memfleet/model';
const { findings } = await lint(loadFleet({ dir: '.' }));
// @ts-expect-error A line is a number.
findings[0]?.line.toUpperCase?.();
console.log(findings[0]?.rule);`;
  writeFileSync(join(project, 'use.ts'), source);
  const options = { module: 'nodenext', target: 'es2023', strict: true, skipLibCheck: false, types: [] };
  writeFileSync(
    join(project, 'tsconfig.json'),
    JSON.stringify({ compilerOptions: options, files: ['use.ts'] }),
  );
  expect(
    await run(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', project]),
  ).toMatchObject({ code: 0, stdout: '' });

  const demo = createDemo();
  const outcome = await run(process.execPath, [join(project, 'use.js')], {
    cwd: demo.repo,
    variables: variablesOf(demo),
  });
  expect(outcome).toMatchObject({ stderr: '', stdout: 'shared-memory\n' });
});
