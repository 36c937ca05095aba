import {
  type Agent,
  assertSubagentExists,
  contextOf,
  DEFAULT_SUBAGENT,
  type DeclaredHook,
  declaredHooks,
  type Fleet,
  FORK,
  gitSnapshotOf,
  type McpServer,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import type { Check } from './check.ts';
import { compareThread } from './compare.ts';
import { keepMcpText, startableServersOf } from './mcp.ts';
import { clientsOwnPieces } from './own-text.ts';
import { type ProbeOptions, recordAgent } from './record.ts';
import { piecesIn, sourcesOf, type Unaccounted } from './unaccounted.ts';

export interface AgentProbe {
  name: string;
  clientVersion: string;
  matches: boolean;
  main: Check[];
  subagent: Check[];
  /** Any of these is a mismatch. */
  unaccounted: Unaccounted[];
  /** Why no subagent could be started, if none was. */
  noSubagentBecause?: string;
}

/** The client is ended before any of these. */
const NEVER_REACHED = /^(?:Stop|StopFailure|SubagentStop|SessionEnd|PreCompact|PostCompact)$/;

/** The user's hooks that a probe of this agent may run. */
export function hooksAtRisk(fleet: Fleet, agent: Agent): DeclaredHook[] {
  const hooks = contextOf(fleet, agent).hookSources.flatMap(({ file }) => declaredHooks(file));
  return hooks.filter(({ event, type }) => !NEVER_REACHED.test(event) && type !== 'http');
}

/** The MCP servers that a probe with `mcp` starts. */
export const serversAtRisk = (fleet: Fleet, agent: Agent): McpServer[] =>
  startableServersOf(contextOf(fleet, agent));

/** Starts the real client as this agent, with its real hooks, and compares what it sends with the model. */
export async function probeAgent(
  fleet: Fleet,
  agent: Agent,
  options: ProbeOptions = {},
): Promise<AgentProbe> {
  const context = contextOf(fleet, agent);
  assertSubagentExists(context, options.subagent ?? DEFAULT_SUBAGENT);
  // Copied now, before a hook can change the files that they come from.
  const expected = {
    main: mainBlocks(context).map((block) => ({ ...block })),
    subagent: subagentBlocks(context, options.subagent).map((block) => ({ ...block })),
  };

  const recording = await recordAgent(context, options);
  const { clientVersion, noSubagentBecause, original, runs, mcpText } = recording;
  if (mcpText) keepMcpText(context, mcpText);
  const evidence = {
    original,
    mcpText,
    isModelled: clientVersion === fleet.client.version && fleet.client.listsAsModelled,
    laterGitSnapshot: () => gitSnapshotOf(fleet, agent.dir)?.loaded,
  };
  const result: Pick<AgentProbe, 'main' | 'subagent' | 'unaccounted'> = {
    main: [],
    subagent: [],
    unaccounted: [],
  };
  let own: Set<string> | undefined;
  for (const thread of ['main', 'subagent'] as const) {
    const request = recording[thread];
    if (!request) continue;
    const inherited = thread === 'subagent' && options.subagent === FORK ? runs.main : [];
    const checks = compareThread(context, expected[thread], {
      ...evidence,
      request,
      runs: [...runs[thread], ...inherited],
    });
    result[thread] = checks.map(({ arrived, ...check }) => check);

    const pieces = piecesIn(
      request,
      checks.map(({ arrived }) => arrived),
    );
    if (sourcesOf(context, pieces).length === 0) continue;
    own ??= await clientsOwnPieces(context, options);
    for (const piece of own) pieces.delete(piece);
    result.unaccounted.push(...sourcesOf(context, pieces).map((source) => ({ thread, ...source })));
  }
  const matches =
    result.unaccounted.length === 0 &&
    [...result.main, ...result.subagent].every(({ status }) => status !== 'mismatch');
  return { name: agent.name, clientVersion, matches, ...result, noSubagentBecause };
}
