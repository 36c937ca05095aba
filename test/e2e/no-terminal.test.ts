import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { snapshot } from '@memfleet/sandbox';
import { createDemo } from '@memfleet/sandbox/demo';
import { expect, it } from 'vitest';
import { BIN, memfleet, succeed } from '../support/cli.ts';

it.each([[[]], [['migrate']]])('prints the plan and the flags for %j, and changes nothing', async (args) => {
  const demo = createDemo({ memories: 5 });
  const before = snapshot(demo.dir);
  expect(await succeed(demo, args)).toMatch(/^Plan\n.*Add --yes.*The wizard needs a terminal.*--assign/s);
  expect(snapshot(demo.dir)).toEqual(before);
});

it('loads Ink and React for no other command', async () => {
  const demo = createDemo({ memories: 5 });
  const coverage = demo.path('~/coverage');
  const commands = [
    ['--help'],
    ['lint'],
    ['report'],
    ['split'],
    ['pointers'],
    ['distill'],
    ['init'],
    ['port', '--demo'],
    ['probe'],
    ['migrate', '--yes'],
    ['undo'],
  ];
  for (const args of commands) await memfleet(demo, args, { variables: { NODE_V8_COVERAGE: coverage } });

  const loaded = new Set(
    readdirSync(coverage).flatMap(
      (name) => readFileSync(join(coverage, name), 'utf8').match(/(?<=\/dist\/)[\w-]+\.m?js/g) ?? [],
    ),
  );
  const dist = dirname(BIN);
  const withUi = readdirSync(dist).filter(
    (name) =>
      name.endsWith('.mjs') &&
      /react\.transitional\.element|ink-root/.test(readFileSync(join(dist, name), 'utf8')),
  );
  expect(loaded).toContain('main.mjs');
  expect(withUi).not.toEqual([]);
  expect(withUi.filter((name) => loaded.has(name))).toEqual([]);
});
