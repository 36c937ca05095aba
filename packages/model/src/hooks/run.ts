/** The line of shell that decides a hook's exit code. */
export interface Ending {
  /** Undefined if it is in the hook's own command. */
  file: string | undefined;
  line: number;
  text: string;
}

/** The outcome of a hook's command. */
export interface HookRun {
  stdout: string;
  exitCode: number;
  /** The files that it prints. */
  printed: string[];
  /** The files that it needs and that do not exist. */
  missing: string[];
  /** The command uses a glob or a file test, so it may print other files when the disk changes. */
  findsFiles?: boolean;
  /** Set if it exits with an error. */
  failedAt?: Ending;
  /** Set for the hook that completes briefs, whose output depends on the subagent's type. */
  stdoutFor?(subagentType: string): string;
  /** Set for a hook that memfleet wrote. */
  generated?: {
    dir: string;
    group: string;
    /** Lines that the group's hooks together have no room for. */
    omittedLines: number;
    /** Its group's files, also those that do not exist yet. */
    files: string[];
    /** The store of shared memories whose index the group prints. */
    store?: string;
  };
}

/** A variable's value when the hook runs, or undefined if that cannot be known. */
export type Variable = (name: string) => string | undefined;
