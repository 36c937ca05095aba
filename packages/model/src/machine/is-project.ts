import { gitRootOf } from '@memfleet/base/git';
import { hasFleet } from '../fleet/preconditions.ts';
import type { Fleet } from '../fleet/types.ts';
import { ownStoresOf } from './nesting.ts';
import { projectsBelow } from './projects.ts';
import { fileTimesIn } from './summary.ts';

/** Claude Code keeps a store for any directory that it is started in, also one with no git and no CLAUDE.md. */
export const hasAgentMemory = (fleet: Fleet): boolean =>
  ownStoresOf(fleet).some(({ kind, dir }) => kind === 'agent' && fileTimesIn(fleet.files, dir).length > 0);

export const isProject = (fleet: Fleet): boolean =>
  Boolean(gitRootOf(fleet.files, fleet.root)) || hasFleet(fleet) || hasAgentMemory(fleet);

/** Also true in a folder that mainly holds projects. The home is a special case: its `.claude` makes it look like one. */
export function isOutsideProjects(fleet: Fleet): boolean {
  const { files, root, environment, agents, configFile } = fleet;
  if (root === files.realPath(environment.home)) return agents.length === 1 && !configFile;
  if (gitRootOf(files, root) || hasFleet(fleet)) return false;
  return projectsBelow(fleet).length > 0 || !hasAgentMemory(fleet);
}
