import {
  type Agent,
  assertSubagentExists,
  contextOf,
  DEFAULT_SUBAGENT,
  type DeclaredHook,
  declaredHooks,
  type Fleet,
  gitSnapshotOf,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import { type Check, compareThread } from './compare.ts';
import { type ProbeOptions, recordAgent } from './record.ts';

export interface AgentProbe {
  name: string;
  clientVersion: string;
  matches: boolean;
  main: Check[];
  subagent: Check[];
  /** Why no subagent could be started, if none was. */
  noSubagentBecause?: string;
}

/** The client is ended before any of these. */
const NEVER_REACHED = /^(?:Stop|StopFailure|SubagentStop|SessionEnd|PreCompact|PostCompact)$/;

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
  const context = contextOf(fleet, agent);
  assertSubagentExists(context, options.subagent ?? DEFAULT_SUBAGENT);
  // Copied now, before a hook can change the files that they come from.
  const expected = {
    main: mainBlocks(context).map((block) => ({ ...block })),
    subagent: subagentBlocks(context, options.subagent).map((block) => ({ ...block })),
  };

  const recording = await recordAgent(context, options);
  const { clientVersion, noSubagentBecause, original, runs } = recording;
  const laterGitSnapshot = () => gitSnapshotOf(fleet, agent.dir)?.loaded;
  const compare = (thread: 'main' | 'subagent') => {
    const request = recording[thread];
    return request
      ? compareThread(context, expected[thread], { request, runs: runs[thread], original, laterGitSnapshot })
      : [];
  };
  const [main, subagent] = [compare('main'), compare('subagent')];
  const matches = [...main, ...subagent].every(({ status }) => status !== 'mismatch');
  return { name: agent.name, clientVersion, matches, main, subagent, noSubagentBecause };
}
