import { type ErrorCode, MemfleetError } from '@memfleet/base/files';
import { type Line, red } from './text.ts';

/** An error as plain data. */
export interface Failure {
  code: ErrorCode;
  message: string;
  file?: string;
  line?: number;
  nextStep?: string;
}

export function failureOf(error: unknown): Failure {
  if (error instanceof MemfleetError) {
    const { code, message, file, line, nextStep } = error;
    return { code, message, file, line, nextStep };
  }
  return {
    code: 'unexpected',
    message: `unexpected error: ${error instanceof Error ? error.message : error}`,
    nextStep: 'This is a fault in memfleet. Set MEMFLEET_DEBUG=1 to see where it happened.',
  };
}

export function failureView({ code, message, file, line, nextStep }: Failure): Line[] {
  const location = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  // What a server said is indented, so that it cannot pass for a line of ours.
  const [cause = '', ...said] = code === 'remote-failed' ? message.split('\n') : [message];
  return [
    [red('error: '), location, cause],
    ...said.map((one) => `  ${one}`),
    ...(nextStep?.split('\n') ?? []),
  ];
}
