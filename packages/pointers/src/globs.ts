import { basename } from 'node:path';
import { isInside, MemfleetError, portablePath } from '@memfleet/base/files';
import { picomatch } from '@memfleet/base/lazy';
import { contextOf, type Fleet, showPath } from '@memfleet/model';
import type { Use } from './use.ts';

/** An id that matches exactly one file. A glob such as `SOUL.md` would match every agent's. */
export const fileId = (fleet: Fleet, path: string): string =>
  isInside(fleet.root, path) ? `/${showPath(fleet, path)}` : showPath(fleet, path);

export const sectionId = (fleet: Fleet, file: string, heading: string): string =>
  `${fileId(fleet, file)}#${heading}`;
export const isSectionId = (id: string): boolean => id.includes('/CLAUDE.md#');

/** A glob may give the file's id, its name, its path in the repo, its path from the launch dir, or the import as written. */
export function matcher(fleet: Fleet, globs: string[]): (uses: Use[]) => boolean {
  const cleaned = globs.map((glob) => glob.replace(/^@?(?:\.\/)?/, '')).filter(Boolean);
  const matches = picomatch().matcherOf(cleaned, { dot: true });
  return (uses) =>
    uses.some(({ agent, file }) =>
      [
        basename(file.path),
        showPath(fleet, file.path),
        portablePath(agent.dir, file.path),
        file.importedBy.at.path,
        file.path,
        fileId(fleet, file.realPath),
      ].some((name) => cleaned.includes(name) || matches(name)),
    );
}

/** Refuses a glob that matches no import. Pointers count as imports, so that a command can be run twice. */
export function assertGlobsMatch(fleet: Fleet, flag: string, globs: string[], uses: Use[]): void {
  const unmatched = globs.filter((glob) => !matcher(fleet, [glob])(uses));
  if (unmatched.length === 0) return;
  const pointed = fleet.agents.flatMap((agent) =>
    contextOf(fleet, agent)
      .instructionsThroughPointers()
      .filter((file): file is Use['file'] => Boolean(file.importedBy?.pointer))
      .map((file) => ({ agent, file })),
  );
  const unknown = unmatched.find((glob) => !matcher(fleet, [glob])(pointed));
  if (unknown !== undefined) {
    throw new MemfleetError(`${flag} ${unknown} matches no imported file`, {
      code: 'not-found',
      nextStep: 'Run `memfleet pointers --dry-run` to list the imports.',
    });
  }
}
