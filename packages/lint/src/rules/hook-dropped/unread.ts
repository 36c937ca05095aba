import { join } from 'node:path';
import { listOf } from '@memfleet/base/files';
import { refreshHook } from '@memfleet/distill';
import type { DeclaredHook, Fleet } from '@memfleet/model';
import {
  type AgentContext,
  contextOf,
  declaredHooks,
  hookBlocks,
  hooksLacking,
  isContextHook,
  ownSettingsFile,
  showPath,
  unreadSettingsOf,
  usedHookSitesOf,
} from '@memfleet/model';
import { isGeneratedCommand, MANIFEST_NAME, readManifest } from '@memfleet/model/hook-script';
import type { AgentProblem } from '../../rule.ts';
import { locationOfHook } from '../../shared/hooks.ts';
import { orphanedSettingsOf } from '../../shared/settings.ts';

/** The events whose hooks can refuse a tool call. */
const GUARDS = ['PreToolUse', 'PermissionRequest'];

/** Hooks in a settings file at or above the launch dir that the client does not read for this agent. */
export function hooksInUnreadSettings(context: AgentContext): AgentProblem[] {
  const { fleet, agent, settings } = context;
  if (agent.mayBeConfigDir || settings.files.some(({ problem }) => problem)) return [];
  return unreadSettingsOf(context).flatMap((file) => {
    const isReadByNobody = orphanedSettingsOf(context).some(({ path }) => path === file.path);
    const cause = isReadByNobody
      ? 'never runs: the client reads this file for no agent'
      : "does not run for agents that start in a subdirectory: the client reads only the launch dir's settings";
    const example = showPath(fleet, ownSettingsFile(fleet, agent).path);
    const withContext = declaredHooks(file).flatMap((hook): AgentProblem[] => {
      if (!isContextHook(hook) || isGeneratedCommand(hook.command)) return [];
      const problem = {
        ...locationOfHook(hook),
        message: `This ${hook.event} hook ${cause}.`,
        fix: `If it is meant for them, copy it to each agent's own .claude/settings.json, such as ${example}.`,
      };
      if (isReadByNobody) return [{ ...problem, severity: 'error' }];
      const hasOwn = context.hooks.some(
        ({ event, command }) => event === hook.event && !isGeneratedCommand(command),
      );
      const output = outputOf(fleet, hook);
      return hasOwn || output === '' ? [] : [{ ...problem, severity: output ? 'warning' : 'info' }];
    });
    const others = hooksLacking(settings, file).map((hook): AgentProblem => {
      const isGuard = GUARDS.includes(hook.event);
      return {
        ...locationOfHook(hook),
        severity: isGuard ? 'warning' : 'info',
        message: `This ${hook.event} ${isGuard ? 'guard' : 'hook'} ${cause}.${isGuard ? ' Their tool calls pass unchecked.' : ''}`,
        fix: `If it is meant for them, copy it to each agent's own settings, such as ${example}. Paths and $CLAUDE_PROJECT_DIR start at the agent's directory there.`,
      };
    });
    return [...withContext, ...others];
  });
}

/** What the hook gives an agent that does read its file. */
function outputOf(fleet: Fleet, { file, command }: DeclaredHook): string | undefined {
  const reader = fleet.agents.find(({ dir }) => dir === join(file.path, '..', '..'));
  const blocks = reader ? hookBlocks(contextOf(fleet, reader)) : [];
  return blocks.find(({ hook }) => hook?.command === command)?.loaded;
}

/** The parts of a generated hook whose entries have gone from the settings. */
export function partsNotRun({ fleet, agent, settings, hooks }: AgentContext): AgentProblem[] {
  if (settings.files.some(({ problem }) => problem)) return [];
  return usedHookSitesOf(fleet, agent).flatMap((site): AgentProblem[] => {
    const groups = readManifest(fleet.files, site.dir)?.groups ?? [];
    const isRun = (group: string, part: number) =>
      hooks.some(({ command }) => command.includes(site.subdir) && command.endsWith(` ${group} ${part}`));
    const broken = groups.filter((group) =>
      Array.from({ length: group.hooks }).some((_, index) => !isRun(group.name, index + 1)),
    );
    if (broken.length === 0) return [];
    return [
      {
        severity: 'error',
        file: join(site.dir, MANIFEST_NAME),
        message: `${showPath(fleet, site.settingsFile)} does not run every hook for the ${listOf(broken.map(({ name }) => name))} files listed here, so their text does not all arrive.`,
        fix: 'Run `memfleet distill`.',
        autofix: (draft) => refreshHook(draft, fleet, site.dir),
      },
    ];
  });
}
