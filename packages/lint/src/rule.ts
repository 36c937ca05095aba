import type { Agent, AgentContext, Fleet } from '@memfleet/model';

/** Lost or leaked content is an error, cost is a warning, and a guess is info. */
export type Severity = 'error' | 'warning' | 'info';

/** A fault as one agent meets it. Those of one rule at one place become one finding. */
export interface Problem {
  agents: Agent[];
  severity: Severity;
  file: string;
  line?: number;
  /** Tells apart the faults of one rule in one file, and stays the same when lines move. */
  subject?: string;
  /** What the model really receives. */
  message: string;
  fix: string;
  /** How bad it is, where that is a number. The worst case speaks for all the agents. */
  size?: number;
}

/** A small fleet, as files by path. `~/` is the home, and `$MEMORY/` the shared store. */
export interface Example {
  files: Record<string, string | object>;
}

export interface Rule {
  id: string;
  /** When it fires. */
  summary: string;
  /** `contexts` are those of the selected agents. */
  check(contexts: AgentContext[], fleet: Fleet): Problem[];
  /** Run as its tests. */
  examples: { bad: Example; good: Example };
}
