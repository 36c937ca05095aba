/** The kind of an error, for programs. A code keeps its meaning, and later versions may add more. */
export type ErrorCode =
  | 'usage'
  | 'unknown-name'
  | 'not-found'
  | 'no-fleet'
  | 'unknown-layout'
  | 'invalid-config'
  | 'invalid-settings'
  | 'bad-encoding'
  | 'past-limit'
  | 'damaged-file'
  | 'newer-format'
  | 'file-system'
  | 'in-the-way'
  | 'unsafe-change'
  | 'changed-meanwhile'
  | 'locked'
  | 'interrupted'
  | 'declined'
  | 'needs-answer'
  | 'probe-failed'
  | 'remote-failed'
  | 'unexpected';

export interface ErrorDetails {
  code?: ErrorCode;
  file?: string;
  line?: number;
  nextStep?: string;
}

/** A reason that a job cannot be done, worded for the user: the file, the cause and what to do next. */
export class MemfleetError extends Error {
  override readonly name = 'MemfleetError';
  readonly code: ErrorCode;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly nextStep: string | undefined;

  constructor(cause: string, details: ErrorDetails = {}) {
    super(cause);
    this.code = details.code ?? 'unexpected';
    this.file = details.file;
    this.line = details.line;
    this.nextStep = details.nextStep;
  }
}

const SYSTEM_CAUSES: Record<string, [cause: string, nextStep: string]> = {
  EACCES: ['permission denied', 'Fix its permissions, then run the command again.'],
  EPERM: ['operation not permitted', 'Fix its permissions, then run the command again.'],
  EBUSY: ['another program has it open', 'Close it there, then run the command again.'],
  ENOSPC: ['the disk is full', 'Free some space, then run the command again.'],
  EDQUOT: ['the disk quota is used up', 'Free some space, then run the command again.'],
  EROFS: ['the file system is read-only', 'Run the command where it can write.'],
};

/** The code of one of Node's own errors, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function fileError(action: string, file: string, error: unknown): MemfleetError {
  if (error instanceof MemfleetError) return error;
  const [cause, nextStep] = SYSTEM_CAUSES[errorCode(error) ?? ''] ?? [
    error instanceof Error ? error.message : String(error),
    'Check that path, then run the command again.',
  ];
  return new MemfleetError(`cannot ${action}: ${cause}`, { code: 'file-system', file, nextStep });
}

/** Undefined where the user's files cannot be read or make no sense. Any other error is a fault of ours, and is thrown. */
export function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof MemfleetError) return undefined;
    throw error;
  }
}
