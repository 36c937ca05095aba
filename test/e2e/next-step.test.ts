import { createSandbox, snapshot } from '@memfleet/sandbox';
import { createDemo, createProjectDemo } from '@memfleet/sandbox/demo';
import { expect, it } from 'vitest';
import { succeed } from '../support/cli.ts';

const project =
  (files = {}) =>
  () =>
    createSandbox({ 'CLAUDE.md': '# Project\n', ...files });

const FULL = { '$MEMORY/MEMORY.md': Array.from({ length: 210 }, (_, at) => `- PR ${at} merged.\n`).join('') };

it.each([
  ['agents that share memory', () => createDemo({ memories: 5 }), /5 mixed → 2/],
  ['a long CLAUDE.md', () => createProjectDemo(), /Run `memfleet slim`/],
  ['a full index', project(FULL), /Run `memfleet memory tidy`/],
  ['a full index and no CLAUDE.md', () => createSandbox(FULL), /Run `memfleet memory tidy`/],
  ['a full index and no git', () => createSandbox(FULL, { git: false }), /Run `memfleet memory tidy`/],
  ['nothing, on a new machine', () => createSandbox({}, { git: false }), /Start with these:/],
  ['a dead import', project({ 'CLAUDE.md': '@docs/gone.md\n' }), /`memfleet lint` has 1 finding/],
  ['no problem', project(), /`memfleet report`/],
  ['no agent', () => createSandbox(), /Start with these:\n {2}report/],
])('leads a project with %s to its next step, and writes nothing', async (_, create, shown) => {
  const sandbox = create();
  const before = snapshot(sandbox.dir);
  expect(await succeed(sandbox, [])).toMatch(shown);
  expect(snapshot(sandbox.dir)).toEqual(before);
});
