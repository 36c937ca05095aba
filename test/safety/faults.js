// Plain JavaScript, so that `node --import` can load it into the bundled command line as it is.
import fs from 'node:fs';

/** @typedef {'kill' | 'disk-full' | 'denied' | 'one-error'} Fault */

const NEEDS_SPACE = ['mkdirSync', 'openSync', 'writeFileSync', 'fsyncSync'];
const OTHER_WRITES = ['linkSync', 'renameSync', 'unlinkSync', 'rmdirSync'];

/**
 * Makes the write with this number go wrong, counting from 1. A full disk and a denied permission last from then on.
 * @param {Fault} fault
 * @param {number} at
 */
export function injectFault(fault, at) {
  /** @type {Record<string, (...args: unknown[]) => unknown>} */
  const calls = /** @type {never} */ (fs);
  const originals = { ...calls };
  let count = 0;
  for (const name of [...NEEDS_SPACE, ...OTHER_WRITES]) {
    calls[name] = (...args) => {
      const changesNothing =
        (name === 'openSync' && args[1] !== 'wx') || (name === 'fsyncSync' && fault === 'kill');
      const lasts = fault === 'denied' || (fault === 'disk-full' && NEEDS_SPACE.includes(name));
      if (changesNothing || ++count < at || (count > at && !lasts)) return originals[name]?.(...args);
      if (name === 'writeFileSync')
        originals[name]?.(args[0], /** @type {Buffer} */ (args[1]).subarray(0, 3), args[2]);
      if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error('injected'), { code: fault === 'denied' ? 'EACCES' : 'ENOSPC' });
    };
  }
  /** Ends the fault, and tells whether there were that many writes. */
  return () => {
    for (const name of [...NEEDS_SPACE, ...OTHER_WRITES])
      calls[name] = /** @type {never} */ (originals[name]);
    return count >= at;
  };
}

if (process.env.KILL_AT_WRITE) injectFault('kill', Number(process.env.KILL_AT_WRITE));
