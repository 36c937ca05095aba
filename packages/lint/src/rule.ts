import type { Draft } from '@memfleet/history/plan';
import type { Agent, AgentContext, Fleet } from '@memfleet/model';

/** Lost or leaked content is an error, cost is a warning, and a guess is info. */
export type Severity = 'error' | 'warning' | 'info';

/** A fault that some agents have. Problems with the same rule, file and subject become one finding. */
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
  /** How bad it is, where that is a number. When problems are merged, the largest is reported. */
  size?: number;
  /** Set only if the fix keeps the meaning. It reads `draft.files`, since an earlier fix may have changed the file. */
  autofix?(draft: Draft): void;
}

export type AgentProblem = Omit<Problem, 'agents'>;

/** In an example, a symbolic link. */
export class ExampleLink {
  readonly target: string;
  constructor(target: string) {
    this.target = target;
  }
}

/** In an example, the files as they were at the last `memfleet sync`. */
export class Synced {
  readonly files: ExampleFiles;
  constructor(files: ExampleFiles) {
    this.files = files;
  }
}

/** In an example, files that git once tracked. A later commit has the example's other files in their place. */
export class Committed {
  readonly files: ExampleFiles;
  constructor(files: ExampleFiles) {
    this.files = files;
  }
}

/** In an example, the files as they were when a command was run. */
export class Ran {
  readonly command: 'slim --budget 10' | 'distill --via style';
  readonly files: ExampleFiles;
  constructor(command: Ran['command'], files: ExampleFiles) {
    this.command = command;
    this.files = files;
  }
}

/** In an example, marks a directory in which a session was started. */
export const SESSION = { isSession: true };

/** In an example, stands for five spawns of the subagent of this name, in which it called no tool. */
export const SPAWNS = { areSpawns: true };

/**
 * A small fleet, as files by path. `~/` is the home directory, and `$MEMORY/` the client's default store for the repo.
 */
export type ExampleFiles = Record<string, string | object>;

export interface Rule {
  id: string;
  /** When it fires. */
  summary: string;
  /** Why that matters, and how severe it is, in Markdown. */
  explanation: string;
  /** `contexts` are those of the selected agents. */
  check(contexts: AgentContext[], fleet: Fleet): Problem[] | Promise<Problem[]>;
  /** The examples serve as the rule's tests, and as its entry in the docs. */
  examples(): { bad: ExampleFiles; good: ExampleFiles };
}

/** Makes a rule's check from a function that looks at one agent at a time. */
export const forEachAgent =
  (check: (context: AgentContext) => AgentProblem[]) =>
  (contexts: AgentContext[], _?: Fleet): Problem[] => {
    const problems: Problem[] = [];
    for (const context of contexts)
      for (const problem of check(context)) problems.push({ ...problem, agents: [context.agent] });
    return problems;
  };
