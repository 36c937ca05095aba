import { type FileView, memoize, memoizeWeakly } from '@memfleet/base/files';
import { unbash } from '@memfleet/base/lazy';
import type { Ending, Variable } from '../run.ts';

/** Thrown where a command's output cannot be known from its text. */
export class Unreadable extends Error {}

/** Thrown by `exit`, and by a failure under `set -e`. */
export class ShellExit extends Error {
  readonly code: number;
  constructor(code: number) {
    super('exit');
    this.code = code;
  }
}

/** @internal Several checks read each command, and agents often have the same. */
export const parserFor = memoizeWeakly((_: FileView) => memoize((source: string) => unbash().parse(source)));

/** The state of a simulated shell. Nothing is run. */
export interface Shell {
  files: FileView;
  cwd: string;
  variable: Variable;
  assigned: Map<string, string>;
  /** `sh` is dash on some systems and bash on others, and their `echo` differs. */
  dialect: 'bash' | 'dash' | 'posix-bash';
  exitOnError: boolean;
  stdout: string;
  /** What is being run. A hook's own command has no file. */
  source: { file?: string; text: string };
  /** Shared with every subshell. */
  trace: { printed: string[]; missing: string[]; steps: number; findsFiles?: boolean; failedAt?: Ending };
}
