import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskView, listBelow, MemfleetError, readText, toJsonText } from '@memfleet/files';
import {
  type Agent,
  type AgentContext,
  assertSubagentExists,
  contextOf,
  DEFAULT_SUBAGENT,
  type DeclaredHook,
  declaredHooks,
  type Fleet,
  gitSnapshotOf,
  hookRunsIn,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import { maskSecrets } from '@memfleet/secrets';
import { startClient } from './client/process.ts';
import type { ApiRequest } from './client/request.ts';
import { recordSession } from './client/session.ts';
import { type Check, compareThread } from './compare.ts';
import { assertCanIsolate, isolatedVariables, isolatingSettings } from './isolation.ts';
import { type Mirror, mirrorConfigDir } from './mirror.ts';

export interface ProbeOptions {
  /** The client's executable. `claude` on the PATH by default. */
  claude?: string;
  /** The type of the subagent to start. */
  subagent?: string;
  /** In seconds. */
  timeout?: number;
}

export interface AgentProbe {
  name: string;
  clientVersion: string;
  matches: boolean;
  main: Check[];
  subagent: Check[];
  /** Why no subagent could be started, if none was. */
  noSubagentBecause?: string;
}

const DEFAULT_TIMEOUT = 30;
/** The client is ended before any of these. */
const NEVER_REACHED = /^(?:Stop|StopFailure|SubagentStop|SessionEnd|PreCompact|PostCompact)$/;
const TRANSCRIPT_WAIT_MS = 2_000;

/** The user's hooks that a probe of this agent may run. */
export function hooksAtRisk(fleet: Fleet, agent: Agent): DeclaredHook[] {
  const hooks = contextOf(fleet, agent).settings.files.flatMap(declaredHooks);
  return hooks.filter(({ event, type }) => !NEVER_REACHED.test(event) && type !== 'http');
}

/** Starts the real client as this agent, with its real hooks, and compares what it sends with the model. */
export async function probeAgent(
  fleet: Fleet,
  agent: Agent,
  options: ProbeOptions = {},
): Promise<AgentProbe> {
  const { claude: command = 'claude', subagent: subagentType = DEFAULT_SUBAGENT } = options;
  const timeoutMs = (options.timeout ?? DEFAULT_TIMEOUT) * 1_000;
  const context = contextOf(fleet, agent);
  assertCanIsolate(context);
  assertSubagentExists(context, subagentType);
  // Read now, before a hook can change what they come from.
  const [mainExpected = [], subagentExpected = []] = [
    mainBlocks(context),
    subagentBlocks(context, subagentType),
  ].map((blocks) => blocks.map((block) => ({ ...block })));

  const mirror = mirrorConfigDir(context);
  try {
    let clientVersion = '';
    const startWith = (url: string, args: string[]) => ({
      command,
      args,
      timeoutMs,
      cwd: agent.dir,
      variables: isolatedVariables(context, url, mirror.configDir),
    });
    const recording = await recordSession({
      subagentType,
      async start(url) {
        clientVersion = versionIn(command, await startClient(startWith(url, ['--version'])).exited);
        return startWith(url, argumentsFor(context, mirror, url));
      },
      beforeEnd: () => untilTranscriptsAreWritten(context, mirror),
    });

    const compare = (blocks: typeof mainExpected, request: ApiRequest, ofSubagent: boolean) =>
      compareThread(context, blocks, {
        request,
        runs: transcriptsIn(mirror, ofSubagent).flatMap((file) => hookRunsIn(diskView(), file)),
        original: mirror.original,
        laterGitSnapshot: () => gitSnapshotOf(fleet, agent.dir)?.loaded,
      });
    const main = compare(mainExpected, recording.main, false);
    const subagent = recording.subagent ? compare(subagentExpected, recording.subagent, true) : [];
    for (const check of [...main, ...subagent]) {
      check.command &&= await maskSecrets(check.command);
      check.output &&= await maskSecrets(check.output);
    }
    const matches = [...main, ...subagent].every(({ status }) => status !== 'mismatch');
    return {
      name: agent.name,
      clientVersion,
      matches,
      main,
      subagent,
      noSubagentBecause: recording.noSubagentBecause,
    };
  } finally {
    mirror.remove();
  }
}

function versionIn(command: string, output: string): string {
  const version = /\d+\.\d+\.\d+/.exec(output)?.[0];
  if (version) return version;
  throw new MemfleetError('did not give its version', {
    file: command,
    nextStep: 'Give the path of Claude Code with --claude.',
  });
}

function argumentsFor(context: AgentContext, mirror: Mirror, url: string): string[] {
  const { role, bare } = context.agent;
  const settings = join(mirror.dir, 'settings.json');
  writeFileSync(settings, toJsonText(isolatingSettings(context, url, mirror.configDir)), { mode: 0o600 });
  return [
    '--settings',
    settings,
    '--strict-mcp-config',
    ...(role ? ['--agent', role] : []),
    ...(bare ? ['--bare'] : []),
  ];
}

function transcriptsIn({ configDir }: Mirror, ofSubagent: boolean): string[] {
  const projects = join(configDir, 'projects');
  const names = listBelow(diskView(), projects).map(({ name }) => name);
  return names
    .filter((name) => name.endsWith('.jsonl') && name.includes('/subagents/') === ofSubagent)
    .map((name) => join(projects, name));
}

/** The hooks' uncut output is only in the transcripts, which the client writes a moment after it sends a request. */
async function untilTranscriptsAreWritten({ hooks }: AgentContext, mirror: Mirror): Promise<void> {
  const isWritten = (ofSubagent: boolean) =>
    transcriptsIn(mirror, ofSubagent).some((file) => readText(diskView(), file)?.includes('"type":"user"'));
  const needsSubagents = hooks.some(({ event }) => event === 'SubagentStart');
  const deadline = Date.now() + TRANSCRIPT_WAIT_MS;
  while (Date.now() < deadline && !(isWritten(false) && (!needsSubagents || isWritten(true))))
    await sleep(25);
  if (hooks.length > 0) await sleep(150);
}
