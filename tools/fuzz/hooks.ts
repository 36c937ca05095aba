import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { contextOf } from '@memfleet/model';
import fc from 'fast-check';
import { afterEveryCommand, fleetWith, sandboxFor } from './fleet.ts';

// No piece can write a file, so whatever they add up to is safe to run.
const PROGRAMS = [
  'cat',
  'cat',
  'echo',
  'echo',
  'printf',
  'cd',
  'test',
  'set',
  'exit',
  'true',
  'false',
  'pwd',
  'dirname',
  'x=1',
  'sh -c',
];
const PIECES = [
  ...[
    ' ',
    ' ',
    ' ',
    ' SOUL.md',
    ' "my notes.md"',
    ' gone.md',
    ' *.md',
    ' .',
    ' -n',
    ' -e',
    ' -f',
    ' --',
    ' 3',
    ' <SOUL.md',
    ' 2>/dev/null ',
  ],
  ...[
    '"',
    "'",
    '\\',
    '\\n',
    '%s',
    '%',
    '#',
    '~',
    '$',
    '$x',
    '"$CLAUDE_PROJECT_DIR"',
    '$(cat SOUL.md)',
    '"$(echo a)"',
    '{',
    '}',
    '?',
    'é',
  ],
];
const JOINTS = ['; ', ' && ', ' || ', '\n'];

const command = fc
  .array(
    fc.tuple(
      fc.constantFrom(...JOINTS),
      fc.constantFrom(...PROGRAMS),
      fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }),
    ),
    { minLength: 1, maxLength: 3 },
  )
  .map((parts) =>
    parts
      .map(([joint, program, pieces], at) => `${at > 0 ? joint : ''}${program} ${pieces.join('')}`)
      .join(''),
  );

/** Where the reader says what a command prints, the shell prints just that. */
export const hooks = fc.asyncProperty(command, async (text) => {
  const sandbox = sandboxFor('hooks');
  const settings = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: text }] }] } };
  const fleet = fleetWith(sandbox, { 'agents/a/.claude/settings.json': settings });
  await afterEveryCommand(fleet, {});
  const run = fleet.agents.flatMap((agent) => contextOf(fleet, agent).hooks)[0]?.run;
  if (!run) return;
  const cwd = sandbox.path('agents/a');
  const env = { ...sandbox.variables, CLAUDE_PROJECT_DIR: cwd, PATH: '/usr/bin:/bin' };
  const real = spawnSync('/bin/sh', ['-c', text], { cwd, env, encoding: 'utf8', input: '' });
  assert.deepEqual([run.stdout, run.exitCode === 0], [real.stdout, real.status === 0]);
});
