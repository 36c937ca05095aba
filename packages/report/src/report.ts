import {
  type AgentContext,
  type AgentSigns,
  CHANNELS,
  type ClientOverhead,
  clientOverheadOf,
  contextsOf,
  DEFAULT_SUBAGENT,
  definitionBlocks,
  type Fleet,
  mainBlocks,
  mainThread,
  nearMisses,
  signsOfAgents,
  subagentBlocks,
  subagentOnlyBlocks,
  subagentThread,
} from '@memfleet/model';
import { type BlockReport, reportBlock } from './blocks.ts';
import { describeFit, type Fit, fitsOf } from './fit.ts';
import { type Move, suggestMoves } from './moves.ts';
import { notesOn } from './notes.ts';
import { reportSpawns, type SpawnRate, type SubagentReport, spawnOf } from './spawns.ts';
import { subfolderNoteOn } from './subfolders.ts';
import { type Amount, amountOf, counterFor } from './totals.ts';

export interface AgentReport {
  name: string;
  dir: string;
  memoryDir: string;
  /** In the order of arrival. Then those that only subagents get, then files that only look as if they load. */
  blocks: BlockReport[];
  /** `spawn` is for a general-purpose subagent. */
  totals: { session: Amount; turn: Amount; spawn: Amount };
  /** The client's own text, which the totals leave out. */
  apart: { session: ClientOverhead; spawn: ClientOverhead };
  subagents: SubagentReport[];
  spawns: SpawnRate | null;
}

export interface Report {
  root: string;
  clientVersion: string;
  /** The most useful first. */
  moves: Move[];
  agents: AgentReport[];
  /** Set where agents seem to be missing from the report. */
  signs?: AgentSigns;
  /** One for each tokenizer for which the transcripts record a thread's first request. */
  fit: Fit[];
  /** What the figures do not explain by themselves, in sentences. */
  notes: string[];
}

export interface ReportOptions {
  /** Spawns a day, for agents that have no transcripts. */
  spawns?: number;
}

/** What every selected agent and its subagents are given. No hook is run. */
export function report(fleet: Fleet, options: ReportOptions = {}): Report {
  const contexts = contextsOf(fleet);
  const agents = contexts.map((context) => reportAgent(context, options));
  return {
    root: fleet.root,
    clientVersion: fleet.client.version,
    moves: suggestMoves(fleet, contexts),
    agents,
    signs: signsOfAgents(fleet),
    fit: fitsOf(fleet),
    notes: [...notesOn(fleet, contexts, agents), ...fitsOf(fleet).map(describeFit)],
  };
}

function reportAgent(context: AgentContext, options: ReportOptions): AgentReport {
  const main = mainBlocks(context);
  const spawn = subagentBlocks(context);
  const count = counterFor(context);
  const paid = (when: 'session' | 'turn') =>
    amountOf(
      main.filter(({ channel }) => CHANNELS[channel].paid === when),
      count,
    );
  const ofSubagents = context.definitions
    .filter((definition) => definition !== context.role)
    .flatMap((definition) =>
      definitionBlocks(context, definition).map((block) =>
        reportBlock(context, block, counterFor(context, definition.name), definition.name),
      ),
    );
  return {
    name: context.agent.name,
    dir: context.agent.dir,
    memoryDir: context.memory.dir,
    blocks: [
      ...[...main, ...subagentOnlyBlocks(context)].map((block) => ({
        ...reportBlock(context, block, count),
        ...subfolderNoteOn(context, block),
      })),
      ...ofSubagents,
      ...nearMisses(context).map((block) => reportBlock(context, block, count)),
    ],
    totals: { session: paid('session'), turn: paid('turn'), spawn: spawnOf(context, DEFAULT_SUBAGENT) },
    apart: {
      session: clientOverheadOf(context, mainThread(context), main),
      spawn: clientOverheadOf(context, subagentThread(context, DEFAULT_SUBAGENT), spawn),
    },
    ...reportSpawns(context, options.spawns),
  };
}
