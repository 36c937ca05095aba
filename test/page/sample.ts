import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createProjectDemo } from '@memfleet/demo';
import { type ApiRequest, recorderVariables, startClient, startRecorder } from '@memfleet/probe';
import { commit, type Sandbox } from '@memfleet/sandbox';
import { definition, hook, skill } from '../conformance/case.ts';
import { succeed, variablesOf } from '../support/cli.ts';
import { read } from '../support/client.ts';
import { CLIENT } from '../support/programs.ts';

const TASK = 'Do the part.';
const tokensIn = (texts: string[]) => Math.round(texts.join('').length / 3);

/** A run of the real client, billed as by a cache that has a thread's tools and system prompt at its start. */
async function session(
  sandbox: Sandbox,
  spawns: string[],
  args = ['Go on.'],
  fetches = false,
): Promise<void> {
  const left = [...spawns];
  const replyTo = ({ texts, isOpening }: ApiRequest) => {
    if (texts.some((text) => text.trim().endsWith(TASK)))
      return isOpening ? read(sandbox.path(fetches ? 'CLAUDE.md' : 'api/zone.ts')) : 'text';
    const type = left.shift();
    return type
      ? { name: 'Agent', input: { description: 'Part', prompt: TASK, subagent_type: type } }
      : 'text';
  };
  const recorder = await startRecorder(replyTo, ({ texts, toolTexts, isOpening }) => {
    const all = tokensIn([...toolTexts, ...texts]);
    const prompt = texts.slice(
      0,
      texts.findIndex((text) => text.includes('<system-reminder>')),
    );
    const cached = isOpening ? tokensIn([...toolTexts, ...prompt]) : all - 50;
    // A compaction writes a long summary.
    const output = texts.at(-1)?.includes('Respond with TEXT ONLY') ? 12_000 : 70;
    return {
      input_tokens: 3,
      output_tokens: output,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: all - cached,
    };
  });
  try {
    const variables = { ...variablesOf(sandbox), ...recorderVariables(recorder.url) };
    await startClient({
      command: CLIENT,
      args: ['-p', ...args],
      cwd: sandbox.repo,
      variables,
      timeoutMs: 90_000,
    }).exited;
  } finally {
    recorder.close();
  }
}

const transcriptsOf = (sandbox: Sandbox) => {
  const dir = join(sandbox.path('$MEMORY'), '..');
  return readdirSync(dir, { recursive: true, encoding: 'utf8' }).flatMap((name) =>
    name.endsWith('.jsonl') ? join(dir, name) : [],
  );
};

/** The client cannot be told the date, so its records so far are dated back. */
function letDaysPass(sandbox: Sandbox, days: number): void {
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
  const builders = Array(5).fill('builder');
  await session(sandbox, []);
  await session(sandbox, [], ['/compact', '--continue']);
  letDaysPass(sandbox, 2);
  await session(sandbox, [...builders, 'keeper', 'reviewer']);
  letDaysPass(sandbox, 1);
  await succeed(sandbox, ['slim', '--only', 'builder', '--yes']);
  await session(sandbox, builders, undefined, true);
  appendFileSync(transcriptsOf(sandbox)[0] as string, '{"type":"assistant","message":{"usage":\n');
  return sandbox;
}
