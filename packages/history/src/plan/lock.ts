import { join } from 'node:path';
import { errorCode, fileError, MemfleetError } from '@memfleet/base/files';
import { attempt } from './execute.ts';
import { makeDir } from './ownership.ts';

const STALE_MS = 5_000;
const RETRY_MS = 250;
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs `work` as the only writer to a fleet. By default Ctrl-C meanwhile is ignored, so the work is not left half done. */
export async function exclusively<T>(
  historyDir: string,
  work: () => Promise<T>,
  { ignoresInterrupts = true } = {},
): Promise<T> {
  attempt(historyDir, () => makeDir(historyDir, 0o700));
  const release = await acquire(historyDir);
  const ignore = () => {};
  for (const signal of ignoresInterrupts ? INTERRUPTS : []) process.on(signal, ignore);
  try {
    return await work();
  } finally {
    // A lock that cannot be removed goes stale by itself.
    await release().catch(ignore);
    for (const signal of INTERRUPTS) process.off(signal, ignore);
  }
}

async function acquire(dir: string): Promise<() => Promise<void>> {
  // Importing it patches `fs` and adds exit handlers, which commands that only read can do without.
  const { default: lockfile } = await import('proper-lockfile');
  try {
    return await lockfile.lock(dir, {
      lockfilePath: join(dir, 'lock'),
      stale: STALE_MS,
      update: 1_000,
      // Long enough for the lock of a killed run to go stale.
      retries: { retries: (STALE_MS + 2_000) / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
      // Each write checks its file first, so even a run that lost the lock overwrites nothing.
      onCompromised: () => {},
    });
  } catch (error) {
    if (errorCode(error) !== 'ELOCKED') throw fileError('lock it', dir, error);
    throw new MemfleetError('another memfleet run is changing this fleet', {
      code: 'locked',
      nextStep: 'Wait for it to finish, then run the command again.',
    });
  }
}
