import { join } from 'node:path';
import { isFile, memoize, memoizeWeakly, readText } from '@memfleet/base/files';
import { clientStateFile } from '../context/client-state.ts';
import { markdownIn } from '../context/folders.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import {
  additionsFor,
  answerWith,
  type BriefCommand,
  briefScriptState,
  partsFor,
  type Session,
} from '../hook-script/index.ts';
import type { HookRun } from './run.ts';

const textsIn = memoizeWeakly(({ files }: Workspace) =>
  memoize((path: string) =>
    isFile(files, path) ? (readText(files, path) ?? '').replaceAll('\r\n', '\n') : '',
  ),
);

/** An agent's files, as the hook that completes briefs sees them. */
export const sessionOf = (workspace: Workspace, agent: Agent): Session => ({
  root: workspace.root,
  launchDir: agent.dir,
  home: workspace.files.realPath(workspace.environment.home),
  configDir: agent.configDir,
  managedDir: workspace.environment.managedDir,
  stateFile: clientStateFile(workspace, agent),
  read: textsIn(workspace),
  markdownIn: markdownIn(workspace.files),
  realPath: (path) => workspace.files.realPath(path),
});

const additionsOf = memoizeWeakly((workspace: Workspace) =>
  memoizeWeakly((agent: Agent) => memoize((type: string) => additionsFor(sessionOf(workspace, agent), type))),
);

/** What the briefs hook prints, found by calling the script's source. Undefined if the script was edited by hand. */
export function readBriefHook(
  workspace: Workspace,
  agent: Agent,
  { script, part, hooks }: BriefCommand,
): HookRun | undefined {
  const state = briefScriptState(workspace.files, join(agent.dir, script));
  if (state === 'edited') return undefined;
  const stdoutFor = (type: string) => {
    const additions = state === 'absent' ? undefined : additionsOf(workspace)(agent)(type);
    return answerWith(additions && partsFor(additions, hooks)[part - 1]);
  };
  return { stdout: '', exitCode: 0, printed: [], missing: [], stdoutFor };
}
