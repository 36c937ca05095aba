import assert from 'node:assert/strict';
import { isRecord } from '@memfleet/base/files';
import { projectKey } from '@memfleet/model/claude-code';
import { planSplit } from '@memfleet/split';
import fc from 'fast-check';
import { afterEveryCommand, fleetWith, sandboxFor } from './fleet.ts';

const OTHER_VALUES = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom({ toString: 1 }, [{ toString: 1 }], '__proto__', 1e308),
);

function recordsOf(cwd: string, file: string, id: string): object[] {
  const common = { cwd, sessionId: 's', timestamp: '2026-01-01T00:00:00Z' };
  const input = { file_path: file, content: '- A fact', old_string: '', new_string: '- A fact' };
  const call = (name: string) => ({
    ...common,
    type: 'assistant',
    message: { content: [{ type: 'tool_use', id, name, input }] },
  });
  const result = { type: 'tool_result', tool_use_id: id, content: 'File created' };
  const attachment = {
    type: 'hook_success',
    hookEvent: 'SessionStart',
    command: 'date',
    stdout: 'today',
    exitCode: 0,
  };
  return [
    call('Write'),
    call('Edit'),
    { ...common, type: 'user', message: { content: [result] }, toolUseResult: { originalFile: '' } },
    { ...common, type: 'attachment', attachment },
    { ...common, type: 'agent-setting', agentSetting: 'lead' },
  ];
}

/** The record with the value that `steps` lead to replaced. */
function mutated(data: unknown, steps: number[], value: unknown): unknown {
  const [step, ...rest] = steps;
  if (step === undefined || !(isRecord(data) || Array.isArray(data))) return value;
  const keys = Object.keys(data);
  const key = keys[step % keys.length] as string;
  return Object.assign(structuredClone(data), {
    [key]: mutated((data as Record<string, unknown>)[key], rest, value),
  });
}

const damagedLine = fc.record({
  kind: fc.nat(),
  steps: fc.array(fc.nat(20), { maxLength: 6, size: 'max' }),
  value: OTHER_VALUES,
  tornAt: fc.option(fc.nat(300), { freq: 2 }),
});

/** No damaged line stops a command, or hides the sound ones around it. */
export const transcripts = fc.asyncProperty(
  fc.array(damagedLine, { maxLength: 12, size: 'max' }),
  async (lines) => {
    const sandbox = sandboxFor('transcripts');
    const cwd = sandbox.path('agents/a');
    const [write, , result] = recordsOf(cwd, sandbox.path('$MEMORY/one.md'), 'sound');
    const templates = recordsOf(cwd, sandbox.path('$MEMORY/MEMORY.md'), 'damaged');
    const damaged = lines.map(({ kind, steps, value, tornAt }) =>
      JSON.stringify(mutated(templates[kind % templates.length], steps, value)).slice(0, tornAt ?? undefined),
    );
    const fleet = fleetWith(sandbox, {
      [`$SESSIONS/${projectKey(cwd)}/s.jsonl`]: [
        JSON.stringify(write),
        ...damaged,
        JSON.stringify(result),
      ].join('\n'),
      'agents/a/.claude/settings.json': {
        hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'date' }] }] },
      },
    });
    assert.ok(await afterEveryCommand(fleet, { acceptSuggestions: true }));
    assert.deepEqual(planSplit(fleet).memories.find(({ id }) => id === 'one.md')?.owners, ['a']);
  },
);
