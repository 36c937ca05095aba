import {
  type AgentContext,
  hooksLacking,
  ownSettingsFile,
  showPath,
  unreadSettingsOf,
} from '@memfleet/model';
import type { AgentProblem } from '../../rule.ts';
import { locationOfHook } from '../../shared/hooks.ts';
import { orphanedSettingsOf } from '../../shared/settings.ts';

/** The events whose hooks can refuse a tool call. */
const GUARDS = ['PreToolUse', 'PermissionRequest'];

/** Hooks that add no context, in a settings file above the launch dir that the client does not read for this agent. */
export function guardsInUnreadSettings(context: AgentContext): AgentProblem[] {
  const { fleet, agent, settings } = context;
  if (agent.mayBeConfigDir || settings.files.some(({ problem }) => problem)) return [];
  return unreadSettingsOf(context).flatMap((file) =>
    hooksLacking(settings, file).map((hook): AgentProblem => {
      const isGuard = GUARDS.includes(hook.event);
      const isReadByNobody = orphanedSettingsOf(context).some(({ path }) => path === file.path);
      const cause = isReadByNobody
        ? 'never runs: the client reads this file for no agent'
        : "does not run for agents that start in a subdirectory: the client reads only the launch dir's settings";
      return {
        ...locationOfHook(hook),
        severity: isGuard ? 'warning' : 'info',
        message: `This ${hook.event} ${isGuard ? 'guard' : 'hook'} ${cause}.${isGuard ? ' Their tool calls pass unchecked.' : ''}`,
        fix: `If it is meant for them, copy it to each agent's own settings, such as ${showPath(fleet, ownSettingsFile(fleet, agent).path)}. Paths and $CLAUDE_PROJECT_DIR start at the agent's directory there.`,
      };
    }),
  );
}
