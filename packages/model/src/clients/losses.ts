import { isDir, isInside, readText, unique } from '@memfleet/base/files';
import type { Fleet } from '../index.ts';
import { claude } from './claude/index.ts';
import type { ClientDescriptor } from './descriptor.ts';
import { trustedViewOf, viewOf } from './view-of.ts';

/** Lines of one file that a client is given before a change, and not after it. */
interface ClientLoss {
  client: ClientDescriptor;
  path: string;
  lines: string[];
}

/** The trimmed lines that have a letter or a digit, except those that are only an import. */
export const linesIn = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^@\S+$/.test(line));

/**
 * The lines that a client stops getting although they still exist. Text that the change rewords or deletes is gone for
 * every client, and does not count. `changed` lists the files that the change writes.
 */
export function lossesOf(
  clients: ClientDescriptor[],
  before: Fleet,
  after: Fleet,
  changed: string[],
  launchDirs = before.agents.map(({ dir }) => dir),
): ClientLoss[] {
  const dirs = unique(launchDirs).filter((dir) => isDir(after.files, dir));
  // The files that text may have moved to.
  const destinations = () => [
    ...changed.filter((one) => one.endsWith('.md')),
    ...changed.flatMap((one) =>
      viewOf(
        after,
        claude,
        dirs.findLast((dir) => isInside(dir, one)),
      ).loaded.map(({ path }) => path),
    ),
  ];
  const losses = new Map<string, ClientLoss>();
  for (const client of clients)
    for (const dir of dirs) {
      const [was, now] = [before, after].map((fleet) => trustedViewOf(fleet, client, dir).loaded);
      const given = new Set(now?.flatMap(({ arrives }) => linesIn(arrives)));
      for (const { path, arrives } of was ?? []) {
        const lacking = linesIn(arrives).filter((line) => !given.has(line));
        const texts = lacking.length > 0 ? unique([path, ...destinations()]) : [];
        const present = new Set(texts.flatMap((one) => linesIn(readText(after.files, one) ?? '')));
        const lines = lacking.filter((line) => present.has(line));
        if (lines.length > 0) losses.set(`${client.name}\0${path}`, { client, path, lines });
      }
    }
  return [...losses.values()];
}
