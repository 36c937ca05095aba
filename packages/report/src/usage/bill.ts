import type { Channel } from '@memfleet/model';
import type { Tokens } from '@memfleet/model/transcripts';

/** Where a text came from. */
export interface Origin {
  channel: Channel;
  /** `null` where the transcript names no file. */
  path: string | null;
  /** A heading, a skill, a subagent, a server or a hook's command. */
  section: string | null;
}

/** A part of the bill, at list prices. */
export interface Money {
  /** `null` where too much of the bill is from models whose price is not known. */
  usd: number | null;
  /** Of the whole bill, from 0 to 1. */
  share: number;
}

/** Tokens of one kind, and what they cost. */
export interface Charge extends Money {
  tokens: number;
}

/** `written` is all the input that was not read from the cache. Most of it was written to the cache. */
export interface Carried extends Money {
  written: Charge;
  read: Charge;
}

/** The API's own counts, priced. */
export interface Spend extends Carried {
  output: Charge;
  tokens: Tokens;
}

/** All the selected agents together. `days` and `threads` each sum to `total`, and so do `sections` and `rest`. */
export interface Bill {
  total: Spend & { sessions: number; spawns: number };
  /** By UTC date, the oldest first. A day with no request is left out. */
  days: (Spend & { day: string })[];
  /** The most expensive first. */
  threads: ThreadSpend[];
  /** Estimated. The most expensive first. */
  sections: SectionSpend[];
  /** The conversation, replies, tools and the client's own text. */
  rest: Money;
  /** The largest saving first. Savings may overlap, so they do not add up. */
  advice: Advice[];
  /** `null` if there has been no change. */
  receipt: Receipt | null;
  /** The models whose price is not known. */
  unpricedModels: string[];
  /** Sentences on what the figures lack. They may name those models, and hold no other text of the user's. */
  warnings: string[];
}

export interface ThreadName {
  /** `null` for an agent that is gone, or that cannot be told from another. */
  agent: string | null;
  /** `null` for the main thread, and for `other`. */
  subagent: string | null;
}

export interface ThreadSpend extends ThreadName, Spend {
  /** `other` is what the client counted with no reply on record, mostly compactions. */
  kind: 'main' | 'subagent' | 'other';
  /** Sessions, or spawns. `null` for `other`, as `requests` is. */
  starts: number | null;
  requests: number | null;
}

export interface SectionSpend extends Origin, Carried {
  /** The threads that paid for the section, the most expensive first. */
  threads: (ThreadName & Carried)[];
}

export interface Advice {
  /** `null` if the advice is to edit by hand. */
  command: string | null;
  /** What the command does, or what to edit. It is shown after the command or `about`, and has no path or heading. */
  why: string;
  /** The one text that it is about, if there is one. `command` may name that text. */
  about: Origin | null;
  /** What it would have saved in the period. */
  saving: Money;
}

export interface Receipt {
  /** `null` if the user gave the time of the change. */
  command: string | null;
  time: string;
  /** With fewer spawns than this on either side, the verdict is `too-few`. */
  enoughSpawns: number;
  subagents: ReceiptRow[];
}

export interface ReceiptRow {
  agent: string | null;
  subagent: string;
  /** `null` if there was no spawn. */
  before: Start | null;
  after: Start | null;
  /** How the cost of a spawn's first request changed. `unclear`: the difference is within the spread between spawns. */
  verdict: 'cheaper' | 'dearer' | 'unclear' | 'too-few';
  /** How many spawns since the change read a section that the brief leaves out. `null` if it has no brief. */
  fetchingSpawns: number | null;
  /** The most fetched first. */
  fetched: Fetched[];
}

/** The mean first request of some spawns, in measured tokens. */
export interface Start {
  spawns: number;
  written: number;
  read: number;
  usd: number | null;
}

export interface Fetched {
  /** As `slim --to` takes it. */
  id: string;
  path: string;
  /** The spawns since the change that read it. */
  spawns: number;
  /** The command that puts the section back in the brief. `null` unless the subagent keeps fetching it. */
  command: string | null;
}
