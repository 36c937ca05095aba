import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commit, type Sandbox } from '@memfleet/sandbox';
import { createProjectDemo } from '@memfleet/sandbox/demo';
import { definition, hook, skill } from '../conformance/case.ts';
import { billedSession, countOf } from '../support/billed.ts';
import { succeed } from '../support/cli.ts';
import { read } from '../support/client.ts';

const transcriptsOf = (sandbox: Sandbox) => {
  const dir = join(sandbox.path('$MEMORY'), '..');
  return readdirSync(dir, { recursive: true, encoding: 'utf8' }).flatMap((name) =>
    name.endsWith('.jsonl') ? join(dir, name) : [],
  );
};

/** The client cannot be told the date, so its records so far are dated back. */
export function letDaysPass(sandbox: Sandbox, days: number): void {
  const earlier = (time: string) => new Date(Date.parse(time) - days * 86_400_000).toISOString();
  for (const file of transcriptsOf(sandbox))
    writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<="timestamp":")[^"]+/g, earlier));
}

/**
 * The sample project, with sessions that the real client wrote on three days: a short one with a compaction, one with
 * spawns, and after `slim` one whose spawns keep reading the instructions. One line is damaged.
 */
export async function usedProject(): Promise<Sandbox> {
  const sandbox = createProjectDemo();
  commit(sandbox, {
    '.claude/agents/keeper.md': definition('keeper', 'Keeps notes.', 'memory: project\ntools: Read'),
    '.claude/skills/ship/SKILL.md': skill('Ships a release.'),
    '.claude/skills/triage/SKILL.md': skill('Sorts the tickets.'),
    '.claude/settings.json': { hooks: { UserPromptSubmit: [hook('echo Mind the time.')] } },
  });
  // The first on each side finds the cache cold, so five would not give a verdict.
  const builders = Array(12).fill('builder');
  await billedSession(sandbox, []);
  // Priced as if the conversation had grown long.
  await billedSession(sandbox, [], {
    prompt: '/compact',
    args: ['--continue'],
    count: (text) => 50 * countOf(text),
  });
  letDaysPass(sandbox, 2);
  await billedSession(sandbox, [...builders, 'keeper', 'reviewer']);
  letDaysPass(sandbox, 1);
  await succeed(sandbox, ['slim', '--only', 'builder', '--yes']);
  await billedSession(sandbox, builders, { call: read(sandbox.path('CLAUDE.md')) });
  appendFileSync(transcriptsOf(sandbox)[0] as string, '{"type":"assistant","message":{"usage":\n');
  return sandbox;
}
