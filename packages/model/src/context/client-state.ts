import { sep } from 'node:path';
import { pathIn, readJsonObject, recordOf } from '@memfleet/files';
import { projectDirOf } from '@memfleet/git';
import type { Agent, Place } from '../fleet/types.ts';

/** Whether `CLAUDE_CONFIG_DIR` is set when this agent starts. */
export function setsConfigDir({ environment }: Place, agent: Agent): boolean {
  return Boolean(environment.variables.CLAUDE_CONFIG_DIR) || agent.configDir !== environment.configDir;
}

/** The client's own state. It also holds account details, which memfleet never shows or copies. */
export function clientStateFile(place: Place, agent: Agent): string {
  return pathIn(setsConfigDir(place, agent) ? agent.configDir : place.environment.home, '.claude.json');
}

/** `declined` is final: the client does not ask again. */
export type Approval = 'approved' | 'declined' | 'unasked';

export const clientStateOf = (place: Place, agent: Agent): Record<string, unknown> =>
  readJsonObject(place.files, clientStateFile(place, agent));

/** The part of that which is about this agent's repo. */
export function projectStateOf(place: Place, agent: Agent): Record<string, unknown> {
  const project = projectDirOf(place.files, agent.dir).replaceAll(sep, '/');
  return recordOf(recordOf(clientStateOf(place, agent).projects)[project]);
}

/** Whether the user has let this project import files from outside the launch dir. */
export function externalImportApproval(place: Place, agent: Agent): Approval {
  const state = projectStateOf(place, agent);
  if (state.hasClaudeMdExternalIncludesApproved) return 'approved';
  return state.hasClaudeMdExternalIncludesWarningShown ? 'declined' : 'unasked';
}

export const isTrusted = (place: Place, agent: Agent): boolean =>
  projectStateOf(place, agent).hasTrustDialogAccepted === true;

export const UNTRUSTED = 'it waits until you have trusted this folder in the client';

/** False where the client has never run for this user, as in CI. */
export function hasClientState(place: Place, agent: Agent): boolean {
  return [clientStateFile(place, agent), pathIn(agent.configDir, 'projects')].some((path) =>
    place.files.stat(path),
  );
}
