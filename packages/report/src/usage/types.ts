import type { Tokens } from '@memfleet/model/transcripts';
import type { Bill, Origin } from './bill.ts';

export interface UsageOptions {
  /** The start of the period. 30 days ago by default. */
  since?: Date;
  /** The change that the receipt is for. By default the last that memfleet made. */
  changed?: Date;
  /** In bytes of transcripts. */
  onProgress?(done: number, total: number): void;
}

export interface Usage {
  since: string;
  /** The agents with a request in the period, the costliest first. */
  agents: AgentUsage[];
  /** `null` if the period has no request. */
  bill: Bill | null;
  transcripts: { files: number; bytes: number; skippedLines: number };
}

export interface AgentUsage {
  /** `null` holds the sessions of agents that are gone, or that cannot be told apart. */
  name: string | null;
  measured: Measured;
  estimated: Estimated;
}

/** Counts that the API gave, as the transcripts have them. */
export interface Measured {
  sessions: number;
  /** The sum of `main`, `subagents` and `other`. */
  tokens: Tokens;
  main: { requests: number; tokens: Tokens };
  subagents: { type: string; spawns: number; requests: number; tokens: Tokens }[];
  /** What the client's own totals have beyond the recorded replies, mostly for compaction. */
  other: Tokens;
  /** The sum of the client's own totals, and how many sessions have such a total. */
  cost: { usd: number; sessions: number } | null;
  /** By UTC date. They sum to `tokens`. */
  days: { day: string; tokens: Tokens }[];
  change: ChangeEffect | null;
}

/** The first request of a spawn, in sessions that began before memfleet's last change and since. */
export interface ChangeEffect {
  command: string;
  time: string;
  firstRequests: { type: string; before: Sample | null; since: Sample | null }[];
}

export interface Sample {
  spawns: number;
  /** The median of the whole prompt. */
  tokens: number;
}

/** The measured prompt tokens, split by the estimated size of what each request carried. */
export interface Estimated {
  /** The costliest first. */
  blocks: BlockCost[];
  /** The client's own text, its tools, and the conversation itself. */
  rest: number;
  /** Threads whose transcript does not say what was loaded. They are taken to have had today's blocks. */
  assumedThreads: number;
  /** What each advised move would have saved. */
  moves: { command: string; tokens: number }[];
}

export interface BlockCost extends Origin {
  /** `written` and `read` together. */
  tokens: number;
  /** Sent anew, and mostly written to the cache. */
  written: number;
  read: number;
  /** The part of `tokens` that subagents paid. */
  inSubagents: number;
}
