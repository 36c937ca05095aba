import { formatNumber, listOf, readText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { removeHooks } from '@memfleet/instructions';
import {
  type Agent,
  contextOf,
  type Fleet,
  type Hook,
  hookBlocks,
  hookSitesOf,
  PER_TURN_BUDGET,
  showPath,
} from '@memfleet/model';
import { HOOK_CAP, type HookSite } from '@memfleet/model/hook-script';
import { isMemoryFile } from '@memfleet/pointers';
import { isReachable } from './includes.ts';

/**
 * Removes the user's hooks that only print files, if they are over the cap or run on every prompt. Returns those files,
 * keyed by the directory of the site that must now deliver them.
 */
export function repairHooks(draft: Draft, fleet: Fleet, agent: Agent): Map<string, string[]> {
  const taken = new Map<string, string[]>();
  for (const { hook, text = '', loaded } of hookBlocks(contextOf(fleet, agent))) {
    const isOverCap = text.length > HOOK_CAP;
    const isRepeated =
      hook?.event === 'UserPromptSubmit' && hook.run !== undefined && text.length > PER_TURN_BUDGET;
    if (!hook || !loaded || hook.run?.generated || !(isOverCap || isRepeated)) continue;

    const location = `${showPath(fleet, hook.file.path)}:${hook.file.lineOf([...hook.jsonPath, 'command'])}`;
    const fault = `prints ${formatNumber(text.length)} chars${isOverCap ? ', of which only a preview arrives' : ' on every prompt'}`;
    const site = hookSitesOf(fleet, agent).all.find(({ settingsFile }) => settingsFile === hook.file.path);
    const obstacle = obstacleTo(fleet, hook, site, isOverCap);
    if (obstacle || !site) {
      const advice = isOverCap
        ? 'Spread its text over several hooks, or give its files to --include'
        : 'Move what does not change to a SessionStart hook';
      draft.warn(
        `The ${hook.event} hook at ${location} ${fault}. It is left alone, because ${obstacle}. ${advice}.`,
      );
      continue;
    }

    const paths = (hook.run?.printed ?? []).map((path) => fleet.files.realPath(path));
    taken.set(site.dir, [...(taken.get(site.dir) ?? []), ...paths]);
    const isThisHook = ({ command, args }: { command?: unknown; args?: unknown }) =>
      command === hook.command && String(args) === String(hook.args);
    if (removeHooks(draft, hook.file.path, hook.event, isThisHook)) {
      draft.say(
        `Replace the ${hook.event} hook at ${location}, which ${fault}, with one that delivers ${listOf(paths.map((path) => showPath(fleet, path)))} at the start.`,
      );
    }
  }
  return taken;
}

function obstacleTo(
  fleet: Fleet,
  { run, event, plugin, file }: Hook,
  site: HookSite | undefined,
  isOverCap: boolean,
): string | undefined {
  if (event === 'SubagentStart') return 'it is meant for subagents';
  if (!run) return 'memfleet cannot read what it does';
  const withoutSpace = (text: string) => text.replace(/\s+/g, '');
  const filesText = run.printed.map((path) => readText(fleet.files, path)).join('');
  if (withoutSpace(run.stdout) !== withoutSpace(filesText)) return 'it prints more than files';
  if (run.findsFiles || run.missing.length > 0) return 'which files it prints can change';
  if (plugin) return 'it belongs to a plugin';
  if (file.scope === 'definition') return 'it is in a definition';
  if (!site) return 'it is in settings that are private, or that reach other projects';
  if (!run.printed.every((path) => isReachable(fleet, fleet.files.realPath(path))))
    return 'it prints a file outside the repo and your home';
  return !isOverCap && run.printed.some((path) => isMemoryFile(fleet, path))
    ? 'it prints memory, which changes during a session'
    : undefined;
}
