import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { contextOf } from '@memfleet/model';
import fc from 'fast-check';
import { afterEveryCommand, fleetWith, sandboxFor } from './fleet.ts';

// Nothing here can write a file, so whatever it adds up to is safe to run.
const oneOf = (...texts: string[]) => fc.constantFrom(...texts);
const joined = (part: fc.Arbitrary<string>, joint: string, minLength: number, maxLength: number) =>
  fc.array(part, { minLength, maxLength }).map((parts) => parts.join(joint));
const inOrder = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(''));
const mostly = (usual: fc.Arbitrary<string>, rare: fc.Arbitrary<string>) =>
  fc.oneof({ arbitrary: usual, weight: 12 }, rare);

const file = oneOf(
  ...[
    'SOUL.md',
    '"my notes.md"',
    'my\\ notes.md',
    'gone.md',
    '*.md',
    'S???.md',
    './S*',
    '.',
    '..',
    '../b/CLAUDE.md',
  ],
  ...['"$CLAUDE_PROJECT_DIR"/SOUL.md', '"$PWD/gone/../SOUL.md"', 'SOUL.md/', '""', '~/gone.md'],
);
const quoted = oneOf(
  'a',
  ' ',
  'é',
  '\\n',
  '\\\\',
  '%%',
  '%s',
  '#',
  '*',
  '~',
  '{',
  '$x',
  '$(cat SOUL.md)',
  '$(echo a)',
);
const word = joined(
  fc.oneof(
    oneOf('a', 'é', '3', '%s', '\\ ', '\\$', '~', '#', '=', '-'),
    inOrder('"', joined(quoted, '', 0, 3), '"'),
    inOrder("'", joined(quoted, '', 0, 3), "'"),
  ),
  '',
  1,
  2,
);
const wellFormed = fc.oneof(
  inOrder('cat ', oneOf('', '', '-- ', '< '), file, fc.oneof(oneOf(''), inOrder(' ', file))),
  inOrder('echo ', oneOf('', '', '-n ', '-e '), joined(word, ' ', 0, 3)),
  inOrder('printf ', joined(word, ' ', 1, 3)),
  inOrder(oneOf('cd ', 'dirname ', 'test -f ', 'test -e '), file),
  inOrder('x=', word),
  oneOf(
    'true',
    'false',
    'pwd',
    'set -e',
    'exit 0',
    'exit 3',
    "sh -c 'cat SOUL.md; exit 1'",
    'bash -c "echo \'a\\nb\'"',
  ),
);
/** What the reader must refuse or get right, and never crash on. */
const garbled = inOrder(
  oneOf('cat ', 'echo ', 'printf ', 'cd ', 'test ', 'set ', 'exit ', 'sh -c '),
  joined(
    fc.oneof(word, file, oneOf(' ', ' -n', ' --', '"', "'", '\\', '%', '$', '$x', '{', '}', '?', '\r')),
    '',
    0,
    4,
  ),
);
const step = inOrder(mostly(wellFormed, garbled), mostly(oneOf(''), oneOf(' 2>/dev/null ', ' >&2 ')));
const command = inOrder('x=1; ', step, joined(inOrder(oneOf('; ', ' && ', ' || ', '\n'), step), '', 0, 2));

/** Where the reader says what a command prints, the shell prints just that. */
export const hooks = fc.asyncProperty(command, async (text) => {
  const sandbox = sandboxFor('hooks');
  const settings = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: text }] }] } };
  const fleet = fleetWith(sandbox, { 'agents/a/.claude/settings.json': settings });
  await afterEveryCommand(fleet, {});
  const run = fleet.agents.flatMap((agent) => contextOf(fleet, agent).hooks)[0]?.run;
  fc.pre(run !== undefined);
  const cwd = sandbox.path('agents/a');
  const env = { ...sandbox.variables, CLAUDE_PROJECT_DIR: cwd, PATH: '/usr/bin:/bin' };
  const real = spawnSync('/bin/sh', ['-c', text], { cwd, env, encoding: 'utf8', input: '' });
  assert.deepEqual([run.stdout, run.exitCode === 0], [real.stdout, real.status === 0]);
});
