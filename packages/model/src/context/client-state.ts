import { sep } from 'node:path';
import { pathIn, readJsonObject, recordOf } from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import type { Agent, Workspace } from '../fleet/types.ts';

/** Whether `CLAUDE_CONFIG_DIR` is set when this agent starts. */
export function setsConfigDir({ environment }: Workspace, agent: Agent): boolean {
  return Boolean(environment.variables.CLAUDE_CONFIG_DIR) || agent.configDir !== environment.configDir;
}

/** The client's own state. It also holds account details, which memfleet never shows or copies. */
export function clientStateFile(workspace: Workspace, agent: Agent): string {
  return pathIn(
    setsConfigDir(workspace, agent) ? agent.configDir : workspace.environment.home,
    '.claude.json',
  );
}

/** `declined` is final: the client does not ask again. */
type Approval = 'approved' | 'declined' | 'unasked';

export const clientStateOf = (workspace: Workspace, agent: Agent): Record<string, unknown> =>
  readJsonObject(workspace.files, clientStateFile(workspace, agent));

/** The part of the client's state that is about this agent's repo. */
export function projectStateOf(workspace: Workspace, agent: Agent): Record<string, unknown> {
  const project = projectDirOf(workspace.files, agent.dir).replaceAll(sep, '/');
  return recordOf(recordOf(clientStateOf(workspace, agent).projects)[project]);
}

/** Whether the user has let this project import files from outside the launch dir. */
export function externalImportApproval(workspace: Workspace, agent: Agent): Approval {
  const state = projectStateOf(workspace, agent);
  if (state.hasClaudeMdExternalIncludesApproved) return 'approved';
  return state.hasClaudeMdExternalIncludesWarningShown ? 'declined' : 'unasked';
}

export const isTrusted = (workspace: Workspace, agent: Agent): boolean =>
  projectStateOf(workspace, agent).hasTrustDialogAccepted === true;

export const UNTRUSTED = 'it waits until you have trusted this folder in the client';

/** False where the client has never run for this user, as in CI. */
export function hasClientState(workspace: Workspace, agent: Agent): boolean {
  return [clientStateFile(workspace, agent), pathIn(agent.configDir, 'projects')].some((path) =>
    workspace.files.stat(path),
  );
}
