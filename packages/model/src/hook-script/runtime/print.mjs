import { readFileSync, statSync } from 'node:fs';
import { outputWith, stdoutFor } from './output.mjs';

/**
 * What one of a group's hooks prints.
 * @param {import('./main.mjs').Site} site
 * @param {string} name
 * @param {number} part
 * @param {Parameters<typeof outputWith>[2]} outputs
 */
export function printPart({ groups, locate }, name, part, outputs) {
  /** @param {string} path */
  const read = (path) => {
    try {
      return statSync(locate(path)).isFile() ? readFileSync(locate(path), 'utf8') : undefined;
    } catch {
      // A hook that fails delivers nothing at all, so one bad file must not stop the others.
      return undefined;
    }
  };
  const group = groups.find((one) => one.name === name);
  return group ? stdoutFor(group, outputWith(group, read, outputs).parts[part - 1]) : '';
}
