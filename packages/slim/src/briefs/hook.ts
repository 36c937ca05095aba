import { join } from 'node:path';
import { fingerprint, portablePath, readText, unique } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import { replaceHooks } from '@memfleet/instructions';
import {
  type Agent,
  contextOf,
  declaredHooks,
  type Fleet,
  sessionOf,
  subagentBlocksFromFiles,
  withFiles,
} from '@memfleet/model';
import {
  additionsFor,
  BRIEF_LIST,
  BRIEF_SCRIPT,
  briefScript,
  briefScriptState,
  formatBriefCommand,
  parseBriefCommand,
  partsFor,
} from '@memfleet/model/hook-script';
import type { Subagent } from './subagents.ts';

/** A teammate's personal instructions cannot be seen from here, so there is room for 18,000 chars of them. */
const FEWEST_HOOKS = 2;
/** Each hook starts a process at every spawn. If more would be needed, the subagent is told which files to read. */
const MOST_HOOKS = 10;

const isOurs = ({ command }: { command?: unknown }) => parseBriefCommand(command) !== undefined;

/** Sets up one script for the repo, and its entries in the settings of each launch dir that has a briefed subagent. */
export function installBriefHook(draft: Draft, fleet: Fleet, briefed: Subagent[], list: string): void {
  const write = (name: string, text: string) => {
    const file = join(fleet.root, name);
    const earlier = readText(draft.files, file);
    if (briefed.length === 0 && earlier !== undefined) draft.remove(file);
    else if (briefed.length > 0 && fingerprint(earlier ?? '') !== fingerprint(text)) draft.write(file, text);
  };
  write(BRIEF_LIST, list);
  const script = briefScriptState(draft.files, join(fleet.root, BRIEF_SCRIPT));
  if (script === 'edited')
    draft.warn(
      `${BRIEF_SCRIPT} was edited by hand, and is left as it is. Delete it to get the current script.`,
    );
  else if (script !== 'current' || briefed.length === 0) write(BRIEF_SCRIPT, briefScript());

  const after = withFiles(fleet, draft.files);
  const hooksNeededBy = (agent: Agent) =>
    briefed
      .filter(({ agents }) => agents.includes(agent))
      .map(({ name }) => partsFor(additionsFor(sessionOf(after, agent), name) ?? [], MOST_HOOKS).length);
  for (const dir of unique(fleet.agents.map((agent) => agent.dir))) {
    const agents = fleet.agents.filter((agent) => agent.dir === dir);
    const file = join(dir, '.claude', 'settings.json');
    const needed = agents.flatMap(hooksNeededBy);
    const installed = agents
      .flatMap((agent) => contextOf(fleet, agent).settings.files.filter(({ path }) => path === file))
      .flatMap(declaredHooks)
      .flatMap(({ command }) => parseBriefCommand(command)?.hooks ?? []);
    if (needed.length + installed.length === 0) continue;
    // The count is never lowered, since a teammate may have raised it for their own personal instructions.
    const count = needed.length > 0 ? Math.max(FEWEST_HOOKS, ...needed, ...installed) : 0;
    const hooks = Array.from({ length: count }, (_, index) => ({
      type: 'command',
      command: formatBriefCommand(portablePath(dir, fleet.root), index + 1, count),
    }));
    replaceHooks(draft, file, 'SubagentStart', isOurs, { hooks });
  }
}

/** What the hook gives one spawn. Undefined where it does not run, or cannot be read. */
export function hookTextFor(fleet: Fleet, agent: Agent, subagent: string): string | undefined {
  const parts = subagentBlocksFromFiles(contextOf(fleet, agent), subagent).filter(
    ({ hook }) => hook && isOurs(hook),
  );
  return parts.map(({ loaded }) => loaded ?? '').join('') || undefined;
}

/** Whether the hook does not run, or has too much to print. The subagent is then told which files to read. */
export const hookCannotRunFor = (fleet: Fleet, agent: Agent, subagent: string): boolean =>
  hookTextFor(fleet, agent, subagent) === undefined ||
  partsFor(additionsFor(sessionOf(fleet, agent), subagent) ?? [], MOST_HOOKS + 1).length > MOST_HOOKS;
