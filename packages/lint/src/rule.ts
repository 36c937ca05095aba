import type { Agent, AgentContext, Fleet } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';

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
  /** Only where the change keeps the meaning. It may find that another has made it already. */
  autofix?(draft: Draft): void;
  /** Set where nothing is wrong yet, so there is no finding. `--fix` still makes the change, and says this of it. */
  upkeep?: string;
}

export type AgentProblem = Omit<Problem, 'agents'>;

/** In an example, a symbolic link. */
export class Link {
  readonly target: string;
  constructor(target: string) {
    this.target = target;
  }
}

/** In an example, the files as they were at the last `memfleet sync`. */
export class Synced {
  readonly files: Example;
  constructor(files: Example) {
    this.files = files;
  }
}

/** In an example, marks a directory in which a session was started. */
export const SESSION = { isSession: true };

/** In an example, stands for five spawns of the subagent of this name, in which it called no tool. */
export const SPAWNS = { areSpawns: true };

/** A small fleet, as files by path. `~/` is the home, and `$MEMORY/` the shared store. */
export type Example = Record<string, string | object>;

export interface Rule {
  id: string;
  /** When it fires. */
  summary: string;
  /** Why that matters, and how severe it is, in Markdown. */
  explanation: string;
  /** `contexts` are those of the selected agents. */
  check(contexts: AgentContext[], fleet: Fleet): Problem[] | Promise<Problem[]>;
  /** Its tests, and its entry in the docs. */
  examples(): { bad: Example; good: Example };
}

/** A rule's check, for one that looks at each agent alone. */
export const forEachAgent =
  (check: (context: AgentContext) => AgentProblem[]): Rule['check'] =>
  (contexts) => {
    const problems: Problem[] = [];
    for (const context of contexts)
      for (const problem of check(context)) problems.push({ ...problem, agents: [context.agent] });
    return problems;
  };
