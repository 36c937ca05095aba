import { isAbsolute } from 'node:path';
import { type AgentContext, declaredHooks } from '@memfleet/model';
import { ANY_PROJECT, isRecallHook, isSyncHook } from '@memfleet/model/hook-script';
import type { AgentProblem } from '../../rule.ts';

/** The hooks of sync and recall name Node and memfleet by absolute paths, and fail silently if either has moved. */
export const ownHooksAdrift = ({ fleet, settings }: AgentContext): AgentProblem[] =>
  settings.files.flatMap(declaredHooks).flatMap((hook) => {
    const { command, args = [], file, jsonPath } = hook;
    const isSync = isSyncHook(hook);
    if (!isSync && !isRecallHook(hook)) return [];
    const gone = [command, args[isSync ? 4 : 3] ?? ''].find(
      (path) => isAbsolute(path) && !fleet.files.stat(path),
    );
    if (!gone) return [];
    const cure = isSync
      ? `sync --auto${args.includes(ANY_PROJECT) ? ` ${ANY_PROJECT}` : ''}`
      : 'memory recall --auto';
    return {
      severity: 'warning',
      file: file.path,
      line: file.lineOf([...jsonPath, 'command']),
      subject: cure,
      message: `Nothing is ${isSync ? 'synced' : 'recalled'} in sessions: the hook runs ${gone}, which is gone.`,
      fix: `Run \`memfleet ${cure}\`.`,
    };
  });
