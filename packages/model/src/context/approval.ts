import { join, sep } from 'node:path';
import { decode, memoizeWeakly, withoutBom } from '@memfleet/files';
import { projectDirOf } from '../fleet/git.ts';
import type { Agent, Place } from '../fleet/types.ts';

/** Whether `CLAUDE_CONFIG_DIR` is set when this agent starts. */
export function setsConfigDir({ environment }: Place, agent: Agent): boolean {
  return Boolean(environment.variables.CLAUDE_CONFIG_DIR) || agent.configDir !== environment.configDir;
}

/** The client's own state. It also holds account details, so memfleet keeps nothing from it but approvals. */
export function clientStateFile(place: Place, agent: Agent): string {
  return join(setsConfigDir(place, agent) ? agent.configDir : place.environment.home, '.claude.json');
}

const approvedProjects = memoizeWeakly((bytes: Uint8Array): Set<string> => {
  try {
    const projects = Object.entries<{ hasClaudeMdExternalIncludesApproved?: unknown }>(
      JSON.parse(withoutBom(decode(bytes))).projects,
    );
    return new Set(
      projects.filter(([, project]) => project?.hasClaudeMdExternalIncludesApproved).map(([dir]) => dir),
    );
  } catch {
    return new Set();
  }
});

/** Whether the user has let this project import files from outside the launch dir. */
export function externalImportsApproved(place: Place, agent: Agent): boolean {
  const bytes = place.files.read(clientStateFile(place, agent));
  return (
    bytes !== undefined &&
    approvedProjects(bytes).has(projectDirOf(place.files, agent.dir).replaceAll(sep, '/'))
  );
}
