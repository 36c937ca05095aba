import { memoize, sumOf } from '@memfleet/base/files';
import {
  type Agent,
  type Block,
  contextOf,
  DEFAULT_SUBAGENT,
  type Fleet,
  FORK,
  mainBlocks,
  subagentBlocks,
} from '@memfleet/model';
import {
  promptTokensOf,
  Sessions,
  startTimeOf,
  subagentTranscripts,
  subagentTypeOf,
} from '@memfleet/model/transcripts';
import { agentUsageOf } from './agent-usage.ts';
import { billOf } from './billing.ts';
import { pathInRepo, removedWorktreesOf } from './checkouts.ts';
import { type Counts, settle } from './cost.ts';
import { Ledger } from './ledger.ts';
import { changeIn } from './receipt.ts';
import { savingsOfMoves } from './savings.ts';
import { sparedIn } from './spared.ts';
import { readThread, type Scan, type ThreadUsage } from './thread.ts';
import type { Usage, UsageOptions } from './types.ts';

const DEFAULT_PERIOD_MS = 30 * 86_400_000;

/** One session's transcripts. */
interface Records {
  agent: Agent | undefined;
  main: string;
  spawns: string[];
}

/** What the selected agents' sessions really cost. The transcripts are streamed, so none is held in memory. */
export function reportUsage(
  fleet: Fleet,
  { since = new Date(Date.now() - DEFAULT_PERIOD_MS), changed, onProgress }: UsageOptions = {},
): Usage {
  const { files } = fleet;
  const removed = removedWorktreesOf(fleet);
  const sessions = sessionsSince(fleet, removed, since.getTime());
  const paths = sessions.flatMap(({ main, spawns }) => [main, ...spawns]);
  const total = sumOf(paths, (path) => files.stat(path)?.size ?? 0);
  const tally = { bytes: 0, skippedLines: 0 };
  const scan: Scan = {
    fleet,
    since: since.getTime(),
    seen: new Set(),
    options: { tally, afterChunk: () => void onProgress?.(tally.bytes, total) },
    toRepoPath: pathInRepo(fleet, removed),
  };

  const ledgers = new Map<Agent | undefined, Ledger>();
  const counts: Counts = new Map();
  const blocksOf = memoize((agent: Agent | undefined) =>
    memoize((type: string | undefined): Block[] => {
      if (!agent) return [];
      return type ? subagentBlocks(contextOf(fleet, agent), type) : mainBlocks(contextOf(fleet, agent));
    }),
  );
  for (const session of sessions) {
    const ledger = ledgers.get(session.agent) ?? new Ledger(session.agent);
    ledgers.set(session.agent, ledger);
    addSession(ledger, scan, counts, session, blocksOf(session.agent));
  }
  onProgress?.(total, total);
  const used = [...ledgers.values()].filter(({ main }) => main.starts > 0);
  return {
    since: since.toISOString(),
    ...(used.length > 0 ? summed(fleet, used, changed, tally.skippedLines) : { agents: [], bill: null }),
    transcripts: { files: paths.length, ...tally },
  };
}

/** In the order in which they began, so that a reply is counted where it was first recorded. */
function sessionsSince(fleet: Fleet, removed: string[], since: number): Records[] {
  const { files, agents, selected } = fleet;
  const known = new Sessions(fleet, removed);
  const isRecent = (path: string) => (files.stat(path)?.mtimeMs ?? 0) >= since;
  const madeAt = (path: string) => files.stat(path)?.birthtimeMs || (files.stat(path)?.mtimeMs ?? 0);
  return [
    ...known.all().filter(({ agent }) => selected.includes(agent)),
    ...(selected.length === agents.length ? known.unattributed() : []).map(({ file }) => ({
      file,
      agent: undefined,
    })),
  ]
    .map(({ agent, file }) => ({
      agent,
      main: file,
      spawns: subagentTranscripts(files, file).filter(isRecent),
    }))
    .filter(({ main, spawns }) => isRecent(main) || spawns.length > 0)
    .sort((a, b) => madeAt(a.main) - madeAt(b.main));
}

function addSession(
  ledger: Ledger,
  scan: Scan,
  counts: Counts,
  records: Records,
  blocksOf: (type: string | undefined) => Block[],
): void {
  const { fleet } = scan;
  const main = readThread(scan, records.main, () => blocksOf(undefined));
  const spawns = records.spawns.map((file): [string, ThreadUsage] => {
    const type = subagentTypeOf(fleet.files, file) ?? DEFAULT_SUBAGENT;
    const parent = type === FORK ? main.load : undefined;
    const spared = records.agent && sparedIn(contextOf(fleet, records.agent))(type);
    return [type, readThread(scan, file, () => blocksOf(type), { parent, spared })];
  });
  const threads = spawns.map(([, thread]) => thread);
  const settlement = settle(main, threads, counts, scan.since);
  if ([main, ...threads].some(({ requests }) => requests.length > 0))
    ledger.addSession(startTimeOf(fleet.files, records.main), main, spawns, settlement);
}

function summed(
  fleet: Fleet,
  ledgers: Ledger[],
  changed: Date | undefined,
  skippedLines: number,
): Pick<Usage, 'agents' | 'bill'> {
  const change = changeIn(fleet, ledgers, changed);
  const savings = savingsOfMoves(fleet, ledgers);
  const movesOf = (ledger: Ledger) =>
    savings.flatMap(({ command, gains }) =>
      gains.flatMap(({ agent, tokens }) =>
        agent === ledger.agent ? { command, tokens: Math.max(0, Math.round(tokens)) } : [],
      ),
    );
  const moves = savings.map(({ command, why, gains }) => ({
    command,
    why,
    about: null,
    usd: sumOf(gains, ({ usd }) => usd),
  }));
  return {
    agents: ledgers
      .map((ledger) => agentUsageOf(ledger, change, movesOf(ledger)))
      .sort((a, b) => promptTokensOf(b.measured.tokens) - promptTokensOf(a.measured.tokens)),
    bill: billOf(fleet, ledgers, { change, moves, skippedLines }),
  };
}
