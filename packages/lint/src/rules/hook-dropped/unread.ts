import { join } from 'node:path';
import { listOf } from '@memfleet/base/files';
import { refreshHook } from '@memfleet/distill';
import type { DeclaredHook, Fleet } from '@memfleet/model';
import {
  type AgentContext,
  contextOf,
  declaredHooks,
  hookBlocks,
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

/** Context hooks in a settings file at or above the launch dir that the client does not read for this agent. */
export function hooksInUnreadSettings(context: AgentContext): AgentProblem[] {
  const { fleet, agent, settings } = context;
  if (agent.mayBeConfigDir || settings.files.some(({ problem }) => problem)) return [];
  return unreadSettingsOf(context).flatMap((file) => {
    const hooks = declaredHooks(file).filter(
      (hook) => isContextHook(hook) && !isGeneratedCommand(hook.command),
    );
    return hooks.flatMap((hook): AgentProblem[] => {
      const fix = `If it is meant for them, copy it to each agent's own .claude/settings.json, such as ${showPath(fleet, ownSettingsFile(fleet, agent).path)}.`;
      if (orphanedSettingsOf(context).some(({ path }) => path === file.path)) {
        const message = `This ${hook.event} hook never runs: the client reads this file for no agent.`;
        return [{ ...locationOfHook(hook), severity: 'error', message, fix }];
      }
      const hasOwn = context.hooks.some(
        ({ event, command }) => event === hook.event && !isGeneratedCommand(command),
      );
      const output = outputOf(fleet, hook);
      if (hasOwn || output === '') return [];
      const message = `This ${hook.event} hook does not run for agents that start in a subdirectory: the client reads only the launch dir's settings.`;
      return [{ ...locationOfHook(hook), severity: output ? 'warning' : 'info', message, fix }];
    });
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
