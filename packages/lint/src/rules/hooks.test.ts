import { chmodSync } from 'node:fs';
import { decode } from '@memfleet/base/files';
import { addSession, fleetIn } from '@memfleet/model/testing';
import type { Tree } from '@memfleet/sandbox';
import { createSandbox } from '@memfleet/sandbox';
import { describe, expect, it } from 'vitest';
import { lint, planFixes } from '../lint.ts';
import { settingsWithHook } from '../shared/hooks.ts';
import { ownAgent, verdictsOn } from '../testing.ts';

const SOUL = { 'SOUL.md': 'Never push to main.\n' };
const onStart = (command: string, matcher?: string) => ({
  ...SOUL,
  ...settingsWithHook('SessionStart', command, matcher),
});
const withEntries = (...SessionStart: object[]) => ({
  ...SOUL,
  '.claude/settings.json': { hooks: { SessionStart } },
});
const entry = (command: string, matcher?: string, fields = {}) => ({
  matcher,
  hooks: [{ type: 'command', command, ...fields }],
});

const guarding = (command: string) => ({ hooks: { PreToolUse: [entry(command, 'Bash')] } });
const guard = (command: string) => ({ 'CLAUDE.md': 'x', '.claude/settings.json': guarding(command) });

it.each<[string, Tree, string?]>([
  ['a missing script', onStart('./start.sh'), 'error'],
  ['a script that is not executable', { ...onStart('./start.sh'), 'start.sh': 'echo hi' }, 'error'],
  ['a git-ignored file', { ...onStart('cat mine.md'), '.gitignore': 'mine.md' }, 'info'],
  ['a file that may be absent', onStart('cat mine.md 2>/dev/null || true')],
  ['a file that is tested for', onStart('[ -f mine.md ] && cat mine.md')],
  ['a non-zero exit', onStart('cat SOUL.md; exit 1'), 'error'],
  ['additionalContext at the top', onStart(`echo '{"additionalContext":"x"}'`), 'error'],
  ['no hookEventName', onStart(`echo '{"hookSpecificOutput":{"additionalContext":"x"}}'`), 'error'],
  ['JSON that adds no context', onStart(`echo '{"systemMessage":"x"}'`)],
  ['plain text for a subagent', { ...SOUL, ...settingsWithHook('SubagentStart', 'cat SOUL.md') }, 'error'],
  [
    'a PowerShell command',
    withEntries(entry('cat $env:CLAUDE_PROJECT_DIR/SOUL.md', '', { shell: 'powershell' })),
  ],
  [
    'a PowerShell script',
    { ...withEntries(entry('./a.ps1', '', { shell: 'powershell' })), 'a.ps1': 'a\r\n' },
  ],
  ['CRLF in a script that bash is given', { ...onStart('bash a.sh'), 'a.sh': 'cat SOUL.md\r\n' }, 'warning'],
  ['CRLF in a script that Node is given', { ...onStart('node a.js'), 'a.js': '#!/usr/bin/env node\r\n' }],
  ["the root's guard, with agents below", { ...guard('sh a.sh'), ...ownAgent('a') }, 'warning'],
  [
    'the same, where the agent has another',
    { ...guard('sh a.sh'), ...ownAgent('a', guarding('sh b.sh')) },
    'warning',
  ],
  [
    'the same, where it has a copy',
    { ...guard('sh a.sh'), ...ownAgent('a', guarding('sh "$CLAUDE_PROJECT_DIR/../../a.sh"')) },
  ],
  ["the root's guard, with no agent below", guard('sh a.sh')],
  [
    "the root's Stop hook",
    { 'CLAUDE.md': 'x', ...settingsWithHook('Stop', 'date'), ...ownAgent('a') },
    'info',
  ],
  ['no inner list', withEntries({ type: 'command', command: 'cat SOUL.md' }), 'error'],
  ['async, printing a file', withEntries(entry('cat SOUL.md', '', { async: true })), 'error'],
  ['async, doing something else', withEntries(entry('date', '', { async: true }))],
  ['a startup-only matcher', onStart('cat SOUL.md', 'startup'), 'error'],
  ['a startup-only greeting', onStart('echo Hello', 'startup'), 'warning'],
  ['a startup-only hook of unknown output', onStart('date', 'startup'), 'info'],
  [
    'one entry for each source',
    withEntries(entry('cat SOUL.md', 'startup'), entry('cat SOUL.md', 'compact')),
  ],
  ['a compact-only matcher', onStart('cat SOUL.md', 'compact')],
  ['a matcher that never fires', onStart('cat SOUL.md', 'start'), 'error'],
  [
    "the root's hook, with agents below",
    { ...onStart('cat SOUL.md'), ...ownAgent('a'), ...ownAgent('b') },
    'warning',
  ],
  [
    'the same, where the agent has its own',
    { ...onStart('cat SOUL.md'), ...ownAgent('a', { hooks: { SessionStart: [entry('echo a')] } }) },
  ],
  [
    'settings that nobody reads',
    { ...ownAgent('a'), 'agents/.claude/settings.json': { hooks: { SessionStart: [entry('echo a')] } } },
    'error',
  ],
])('hook-dropped on %s', async (_, tree, severity) => {
  expect(await verdictsOn(tree)).toEqual(severity ? [`${severity} hook-dropped`] : []);
});

it("says in words that the path of a root agent's hook starts at the root", async () => {
  const { findings } = await lint(fleetIn(createSandbox(onStart('cat gone.md'))));
  expect(findings).toMatchObject([{ fix: expect.stringMatching(/starts at the root of the project\.$/) }]);
});

it.each([
  ['SessionStart', '"$CLAUDE_PROJECT_DIR"/hooks/a.sh', '#!/bin/sh'],
  ['SessionStart', 'cd hooks && ./a.sh "$UNKNOWN" | head', '#!/usr/bin/env bash'],
  ['PreToolUse', 'hooks/a.sh', '#!/usr/bin/env python3'],
])('names and fixes the line ends that stop the %s hook `%s`', async (event, command, shebang) => {
  const sandbox = createSandbox({
    ...settingsWithHook(event, command),
    'hooks/a.sh': `${shebang}\r\ndate\r\n`,
  });
  chmodSync(sandbox.path('hooks/a.sh'), 0o755);
  expect((await lint(fleetIn(sandbox))).findings).toMatchObject([
    { severity: 'error', file: 'hooks/a.sh', message: expect.stringContaining('CRLF line ends') },
  ]);
  const { changes } = await planFixes(fleetIn(sandbox));
  expect(changes.map(({ after }) => after && [decode(after.bytes), after.mode])).toEqual([
    [`${shebang}\ndate\n`, 0o755],
  ]);
});

it.each([
  [8_999, []],
  [10_000, ['warning hook-cap']],
  [10_001, ['error hook-cap']],
])('hook-cap on %i Chinese chars', async (chars, verdicts) => {
  expect(await verdictsOn({ ...onStart('cat SOUL.md'), 'SOUL.md': '漢'.repeat(chars) })).toEqual(verdicts);
});

describe('a hook that cannot be read', () => {
  async function verdictsAfter(event: string, outputs: string[], saved: Tree = {}) {
    const sandbox = createSandbox({ ...settingsWithHook(event, 'date'), ...saved });
    const runs = outputs.map((stdout) => ({
      type: 'attachment',
      attachment: { type: 'hook_success', hookEvent: event, command: 'date', exitCode: 0, stdout },
    }));
    addSession(sandbox, '.', 's1', runs);
    return (await lint(fleetIn(sandbox))).findings.map(({ severity, rule }) => `${severity} ${rule}`);
  }
  const [a, b] = ['a'.repeat(2_000), 'b'.repeat(2_000)] as [string, string];

  it('is judged by its last run', async () => {
    expect(await verdictsAfter('SessionStart', [a.repeat(6)])).toEqual(['error hook-cap']);
    expect(await verdictsAfter('SessionStart', [a.repeat(6), a])).toEqual([]);
  });

  it('is judged by a saved stub', async () => {
    expect(await verdictsAfter('SessionStart', [], { '$MEMORY/../s1/tool-results/hook-1.txt': a })).toEqual([
      'error hook-cap',
    ]);
  });

  it('is static only if its runs were the same', async () => {
    expect(await verdictsAfter('UserPromptSubmit', [a, a, a])).toEqual(['warning hook-static-per-turn']);
    expect(await verdictsAfter('UserPromptSubmit', [a, a, b])).toEqual([]);
  });
});
