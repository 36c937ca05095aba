import { join } from 'node:path';
import { formatNumber, listOf, MemfleetError, readText, unique } from '@memfleet/base/files';
import { Draft, type Plan } from '@memfleet/history/plan';
import { localSettingsOf, replaceHooks, warnUnlessIgnored } from '@memfleet/instructions';
import { assertChangeable, contextOf, type Fleet, hasFleet, showPath, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { isRecallHook, RECALL_CAP, recallHook } from '@memfleet/model/hook-script';
import { isFold, linksIn } from '@memfleet/model/store';

interface AutoRecallOptions {
  /** The script of the hook. Without one, the hook is taken away. */
  script?: string;
}

/** Installs or removes the private hook that recalls memories with each prompt. */
export function planAutoRecall(fleet: Fleet, { script }: AutoRecallOptions): Plan {
  if (hasFleet(fleet)) assertChangeable(fleet);
  if (script && !fleet.client.hookArgs)
    throw new MemfleetError(`Claude Code ${fleet.client.version} cannot run this hook`, {
      code: 'usage',
      nextStep: 'Upgrade it, and clientVersion in the config.',
    });
  const draft = new Draft(fleet.files, fleet.root);
  const hooks = script ? [recallHook(script, fleet.environment.stateDir)] : [];
  const changed = unique(fleet.agents.map(({ dir }) => localSettingsOf(dir))).filter((file) =>
    replaceHooks(draft, file, 'UserPromptSubmit', isRecallHook, { hooks }),
  );
  if (changed.length === 0) return draft.finish();
  const where = listOf(changed.map((file) => showPath(fleet, file)));
  draft.say(
    script
      ? `With each prompt, give the main thread up to ${RECALL_CAP.memories} memories that bear on it and do not load, in at most ${formatNumber(RECALL_CAP.chars)} chars, through a hook in ${where}.`
      : `Take the hook that recalls memories out of ${where}.`,
  );
  if (!script) return draft.finish();
  warnUnlessIgnored(draft, fleet, changed);
  const idle = fleet.agents.filter(
    (agent) => agent.bare || contextOf(fleet, agent).settings.value('disableAllHooks')?.value,
  );
  if (idle.length > 0)
    draft.warn(
      `Hooks are switched off for ${listOf(idle.map(({ name }) => name))}, so nothing is recalled there.`,
    );
  if (process.platform !== 'linux' && fleet.agents.some(({ settingsFile }) => settingsFile))
    draft.warn(
      'On this system a hook cannot tell apart agents that differ only in --settings. They recall only from stores that they share.',
    );
  return draft.finish();
}

export const RECALL_OFFER =
  'An agent seldom looks for a folded memory. `memfleet memory recall --auto` gives it those that bear on each prompt.';

/** Whether a main thread has folded memories, and no hook that recalls them. */
export const wouldGainByRecall = (fleet: Fleet): boolean =>
  fleet.client.hookArgs &&
  storesOf(fleet).some(
    ({ dir, kind, via, agents }) =>
      via &&
      agents.some((agent) => {
        const { hooks, role } = contextOf(fleet, agent);
        return (kind !== 'subagent' || role?.memoryDir === dir) && !hooks.some(isRecallHook);
      }) &&
      linksIn(readText(fleet.files, join(dir, INDEX_NAME)) ?? '', { mentions: false }).some(({ target }) =>
        isFold({ files: fleet.files, dir }, target),
      ),
  );
