import { sep } from 'node:path';
import { decode, memoizeWeakly, pathIn, withoutBom } from '@memfleet/files';
import { projectDirOf } from '@memfleet/git';
import type { Agent, Place } from '../fleet/types.ts';

/** Whether `CLAUDE_CONFIG_DIR` is set when this agent starts. */
export function setsConfigDir({ environment }: Place, agent: Agent): boolean {
  return Boolean(environment.variables.CLAUDE_CONFIG_DIR) || agent.configDir !== environment.configDir;
}

/** The client's own state. It also holds account details, so memfleet keeps nothing from it but approvals. */
export function clientStateFile(place: Place, agent: Agent): string {
  return pathIn(setsConfigDir(place, agent) ? agent.configDir : place.environment.home, '.claude.json');
}

/** `declined` is final: the client does not ask again. */
export type Approval = 'approved' | 'declined' | 'unasked';

const approvalsIn = memoizeWeakly((bytes: Uint8Array): Map<string, Approval> => {
  try {
    const projects = Object.entries<Record<string, unknown> | null>(
      JSON.parse(withoutBom(decode(bytes))).projects,
    );
    return new Map(
      projects.map(([dir, project]) => {
        if (project?.hasClaudeMdExternalIncludesApproved) return [dir, 'approved'];
        return [dir, project?.hasClaudeMdExternalIncludesWarningShown ? 'declined' : 'unasked'];
      }),
    );
  } catch {
    return new Map();
  }
});

/** Whether the user has let this project import files from outside the launch dir. */
export function externalImportApproval(place: Place, agent: Agent): Approval {
  const bytes = place.files.read(clientStateFile(place, agent));
  const project = projectDirOf(place.files, agent.dir).replaceAll(sep, '/');
  return (bytes && approvalsIn(bytes).get(project)) ?? 'unasked';
}

/** False where the client has never run for this user, as in CI. */
export function hasClientState(place: Place, agent: Agent): boolean {
  return [clientStateFile(place, agent), pathIn(agent.configDir, 'projects')].some((path) =>
    place.files.stat(path),
  );
}
