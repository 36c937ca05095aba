import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { diskView, listBelow, MemfleetError, readText, toJsonText } from '@memfleet/base/files';
import { type AgentContext, DEFAULT_SUBAGENT, FORK, launchArguments } from '@memfleet/model';
import { hookRunsIn, type McpText, mcpTextIn, type RecordedRun } from '@memfleet/model/transcripts';
import { holdsFiles } from './arrived.ts';
import { startClient } from './client/process.ts';
import type { ApiRequest } from './client/request.ts';
import { type Recording, recordSession } from './client/session.ts';
import { assertCanIsolate, isolatedVariables, isolatingSettings } from './isolation.ts';
import { mcpConfigOf } from './mcp.ts';
import { type Mirror, mirrorConfigDir } from './mirror.ts';

export interface ProbeOptions {
  /** The client's executable. `claude` on the PATH by default. */
  claude?: string;
  /** The type of the subagent to start. */
  subagent?: string;
  /** Also starts the MCP servers that are programs, and keeps what they say for later reports. */
  mcp?: boolean;
  /** In seconds. */
  timeout?: number;
}

interface AgentRecording extends Recording {
  clientVersion: string;
  runs: { main: RecordedRun[]; subagent: RecordedRun[] };
  /** Only with `mcp`. */
  mcpText: Map<string, McpText> | undefined;
  /** Maps a path that the client reports to the user's real one. */
  original(path: string): string;
}

const DEFAULT_TIMEOUT = 30;
const TRANSCRIPT_WAIT_MS = 2_000;

/** Starts the real client as one agent, cut off from the network and from the user's records. */
export async function recordAgent(
  context: AgentContext,
  options: ProbeOptions,
  platform: string = process.platform,
): Promise<AgentRecording> {
  const {
    claude: command = 'claude',
    subagent: subagentType = DEFAULT_SUBAGENT,
    timeout = DEFAULT_TIMEOUT,
  } = options;
  assertCanIsolate(context);
  const mirror = mirrorConfigDir(context, platform);
  const startWith = (url: string, args: string[]) => ({
    command,
    args,
    timeoutMs: timeout * 1_000,
    cwd: context.agent.dir,
    variables: {
      ...isolatedVariables(context, url, mirror.configDir),
      // Forks are on by default only in an interactive session.
      ...(subagentType === FORK && { CLAUDE_CODE_FORK_SUBAGENT: '1' }),
    },
  });
  const runsOf = (ofSubagent: boolean) =>
    transcriptsIn(mirror, ofSubagent)
      .flatMap((file) => hookRunsIn(diskView(), file))
      .map((run) => ({ ...run, stdout: withUserPaths(run.stdout) }));
  const withUserPaths = (text: string) => text.replaceAll(mirror.configDir, () => context.agent.configDir);
  // Replaces the mirror's paths with the user's, except in files' headers, which `original` maps more exactly.
  const requestWithUserPaths = (request: ApiRequest): ApiRequest => ({
    ...request,
    texts: request.texts.map((text) => (holdsFiles(text) ? text : withUserPaths(text))),
  });
  try {
    let clientVersion = '';
    const recording = await recordSession({
      subagentType,
      async start(url) {
        clientVersion = versionIn(command, await startClient(startWith(url, ['--version'])).exited);
        return startWith(url, argumentsFor(context, mirror, url, options));
      },
      beforeEnd: () => untilTranscriptsAreWritten(context, mirror, options),
    });
    return {
      ...recording,
      main: requestWithUserPaths(recording.main),
      subagent: recording.subagent && requestWithUserPaths(recording.subagent),
      mcpText: options.mcp ? mcpTextIn(diskView(), transcriptsIn(mirror, false)[0] ?? '') : undefined,
      clientVersion,
      runs: { main: runsOf(false), subagent: runsOf(true) },
      original: mirror.original,
    };
  } finally {
    mirror.remove();
  }
}

function versionIn(command: string, output: string): string {
  const version = /\d+\.\d+\.\d+/.exec(output)?.[0];
  if (version) return version;
  throw new MemfleetError('did not give its version', {
    code: 'probe-failed',
    file: command,
    nextStep: 'Give the path of Claude Code with --claude.',
  });
}

function argumentsFor(context: AgentContext, mirror: Mirror, url: string, { mcp }: ProbeOptions): string[] {
  const written = (name: string, text: string) => {
    writeFileSync(join(mirror.dir, name), text, { mode: 0o600 });
    return join(mirror.dir, name);
  };
  return [
    '--settings',
    written('settings.json', toJsonText(isolatingSettings(context, url, mirror))),
    ...(mcp ? ['--mcp-config', written('mcp.json', mcpConfigOf(context))] : []),
    '--strict-mcp-config',
    ...launchArguments(context.agent),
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
async function untilTranscriptsAreWritten(
  { hooks }: AgentContext,
  mirror: Mirror,
  { mcp }: ProbeOptions,
): Promise<void> {
  const isWritten = (ofSubagent: boolean) =>
    transcriptsIn(mirror, ofSubagent).some((file) => readText(diskView(), file)?.includes('"type":"user"'));
  const needsSubagents = hooks.some(({ event }) => event === 'SubagentStart');
  const deadline = Date.now() + TRANSCRIPT_WAIT_MS;
  while (Date.now() < deadline && !(isWritten(false) && (!needsSubagents || isWritten(true))))
    await sleep(25);
  if (mcp || hooks.length > 0) await sleep(mcp ? 500 : 150);
}
