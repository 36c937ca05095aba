import {
  type FileView,
  groupBy,
  memoize,
  memoizeWeakly,
  readJsonObject,
  scalarText,
} from '@memfleet/base/files';
import { Sessions } from './attribution.ts';
import { type HookCommand, hookRunsIn, isRunOf, type RecordedRun, subagentTranscripts } from './hook-runs.ts';
import { type McpText, mcpTextIn } from './mcp.ts';
import { scanRecords } from './records.ts';
import type { Launcher, Roster } from './roster.ts';
import { firstTimestampOf } from './sessions.ts';

/** Enough to find a hook that runs every session, without reading a month of transcripts for one that never has. */
const SESSIONS_SEARCHED = 10;
const SPAWNS_SAMPLED = 4;
const DAY_MS = 86_400_000;

const newestFirst = (files: FileView, paths: string[]) =>
  paths.toSorted((a, b) => (files.stat(b)?.mtimeMs ?? 0) - (files.stat(a)?.mtimeMs ?? 0));

const historyOf = memoizeWeakly((fleet: Roster) => {
  const sessions = groupBy(new Sessions(fleet).all(), ({ agent }) => agent);
  return {
    transcriptsOf: (agent: Launcher) =>
      newestFirst(
        fleet.files,
        (sessions.get(agent) ?? []).map(({ file }) => file),
      ),
    runsIn: memoize((file: string) => hookRunsIn(fleet.files, file)),
  };
});

export function lastRunOf(fleet: Roster, agent: Launcher, hook: HookCommand): RecordedRun | undefined {
  const { transcriptsOf, runsIn } = historyOf(fleet);
  const sessions = transcriptsOf(agent).slice(0, SESSIONS_SEARCHED);
  const ofSubagents = () =>
    newestFirst(
      fleet.files,
      sessions.flatMap((file) => subagentTranscripts(fleet.files, file)),
    ).slice(0, SESSIONS_SEARCHED);
  for (const file of hook.event === 'SubagentStart' ? [...ofSubagents(), ...sessions] : sessions) {
    const run = runsIn(file).find((candidate) => isRunOf(hook, candidate));
    if (run) return run;
  }
  return undefined;
}

/** The latest recorded instructions and tools of the MCP servers, from the agent's sessions or from a probe. */
export function lastMcpText(
  fleet: Roster,
  agent: Launcher,
  probed: string,
): { file: string; servers: Map<string, McpText> } | undefined {
  const sessions = historyOf(fleet).transcriptsOf(agent).slice(0, SESSIONS_SEARCHED);
  for (const file of newestFirst(fleet.files, [...sessions, probed])) {
    const servers = mcpTextIn(fleet.files, file);
    if (servers) return { file, servers };
  }
  return undefined;
}

/** The transcripts of the fleet's newest sessions, each followed by those of its first few spawns. */
export function newestThreadsOf(fleet: Roster): string[] {
  const { files, agents } = fleet;
  return newestFirst(files, agents.flatMap(historyOf(fleet).transcriptsOf))
    .slice(0, SESSIONS_SEARCHED)
    .flatMap((file) => [file, ...subagentTranscripts(files, file).slice(0, SPAWNS_SAMPLED)]);
}

interface SpawnHistory {
  /** From the agent's first session on record to its last session or spawn, and at least 1. */
  days: number;
  /** By subagent type. */
  counts: Map<string, number>;
}

/** Undefined for an agent that has no transcripts. Pass `sessions` to include those of removed worktrees. */
export function spawnHistoryOf(
  fleet: Roster,
  agent: Launcher,
  defaultType: string,
  sessions = historyOf(fleet).transcriptsOf(agent),
): SpawnHistory | undefined {
  const { files } = fleet;
  if (sessions.length === 0) return undefined;
  const spawns = sessions.flatMap((file) => subagentTranscripts(files, file));
  const types = groupBy(spawns, (file) => subagentTypeOf(files, file) ?? defaultType);
  const times = sessions.map((file) => startTimeOf(files, file)).sort((a, b) => a - b);
  let last = times.at(-1) ?? 0;
  // A spawn began before its file's last write, so only files written after `last` need to be opened.
  for (const [index, file] of newestFirst(files, spawns).entries())
    if (index === 0 || (files.stat(file)?.mtimeMs ?? 0) > last)
      last = Math.max(last, startTimeOf(files, file));
  return {
    days: Math.max(1, Math.ceil((last - (times[0] ?? 0)) / DAY_MS)),
    counts: new Map([...types].map(([type, own]) => [type, own.length])),
  };
}

/** Cached, because the report, its advice and the bill each ask for this of every transcript. */
const startTimesIn = memoizeWeakly((files: FileView) =>
  memoize(
    (transcript: string) => firstTimestampOf(files, transcript) ?? files.stat(transcript)?.mtimeMs ?? 0,
  ),
);

export const subagentTypeOf = (files: FileView, transcript: string): string | undefined =>
  scalarText(readJsonObject(files, transcript.replace(/jsonl$/, 'meta.json')).agentType) || undefined;

/** The transcripts of an agent's subagents by type, each list with the newest first. */
export function spawnsOf(fleet: Roster, agent: Launcher): Map<string | undefined, string[]> {
  const { files } = fleet;
  const spawns = historyOf(fleet)
    .transcriptsOf(agent)
    .flatMap((file) => subagentTranscripts(files, file));
  return groupBy(newestFirst(files, spawns), (file) => subagentTypeOf(files, file));
}

/** The client version at the end of the agent's newest session. A session can be resumed after an update. */
export function lastClientVersionOf(fleet: Roster, agent: Launcher): string | undefined {
  for (const file of historyOf(fleet).transcriptsOf(agent).slice(0, SESSIONS_SEARCHED)) {
    let last: string | undefined;
    // Nearly every line has the version, so only those that may have another are parsed.
    const alsoWants = (line: () => Buffer) =>
      !line().includes(`version":"${last}"`) && line().includes('version":"');
    for (const { version } of scanRecords(fleet.files, file, { containing: [], alsoWants }))
      if (/^\d+\.\d+\.\d+/.test(scalarText(version))) last = scalarText(version);
    if (last) return last;
  }
  return undefined;
}

/** A transcript's first timestamp or, if it has none, the time of its last write. */
export const startTimeOf = (files: FileView, transcript: string): number => startTimesIn(files)(transcript);
