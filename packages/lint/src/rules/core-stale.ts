import { join } from 'node:path';
import { listOf } from '@memfleet/base/files';
import { coreFileText, refreshHook, type StaleCore, staleCoresOf, unnamedSourcesOf } from '@memfleet/distill';
import type { AgentContext, Fleet } from '@memfleet/model';
import { MANIFEST_NAME, OLD_SCRIPT_NAME, SCRIPT_NAME, scriptState } from '@memfleet/model/hook-script';
import { quote } from 'shell-quote';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';

const SOUL = 'You are Nova.\n';
const MOVE_EDITS =
  'This core was edited by hand. Move those edits to its sources, then run `memfleet distill --force`.';

export const coreStale: Rule = {
  id: 'core-stale',
  summary: "A core's sources have changed since it was made.",
  explanation: [
    'The hook notices that too, and makes the core afresh for each session, so this is only info: `--fix` stores the new one.',
    'A core that was edited by hand gets a warning, since only its hard rules follow the sources, and it is never replaced unasked.',
    'So does a file that is still delivered after its pointer was deleted.',
    'With the hook of an earlier memfleet the agent still gets the old rules. That is an error, and `--fix` updates the hook.',
  ].join(' '),
  check: forEachAgent((context) => [
    ...staleCoresOf(context.fleet, context.agent).map((core) => {
      const { message, ...verdict } = verdictOn(context.fleet, core);
      return {
        ...verdict,
        file: core.file,
        message: `${listOf(core.changed)} changed after this core was made. ${message}`,
      };
    }),
    ...stillDelivered(context),
  ]),
  examples() {
    const core = { '.claude/memfleet/core.md': coreFileText(SOUL, [{ name: 'SOUL.md', text: SOUL }]) };
    return {
      bad: { 'SOUL.md': `${SOUL}Never push to main.\n`, ...core },
      good: { 'SOUL.md': SOUL, ...core },
    };
  },
};

function stillDelivered(context: AgentContext): AgentProblem[] {
  const { site, names } = unnamedSourcesOf(context);
  return names.map((name) => ({
    severity: 'warning',
    file: join(site.dir, MANIFEST_NAME),
    subject: name,
    message: `The instructions no longer name ${name}, and the hook still gives it to the agent.`,
    fix: `Run \`memfleet distill\` to end that, or \`memfleet distill --include ${quote([name])}\` to keep it.`,
  }));
}

function verdictOn(fleet: Fleet, { site, isFollowed, isHandEdited }: StaleCore): Omit<AgentProblem, 'file'> {
  const refresh: Pick<AgentProblem, 'fix' | 'autofix'> = {
    fix: 'Run `memfleet distill`.',
    autofix: (draft) => refreshHook(draft, fleet, site.dir),
  };
  if (isFollowed && isHandEdited) {
    const message = 'The model gets the new hard rules, but may be given other text that is out of date.';
    return { severity: 'warning', message, fix: MOVE_EDITS };
  }
  if (isFollowed) {
    const message =
      'The hook makes it afresh, so the model has the current text and only the stored copy is behind.';
    return { severity: 'info', message, ...refresh };
  }
  const message = 'The model still gets the old text.';
  if (!isHandEdited) return { severity: 'error', message, ...refresh };
  const keepsScript = ([SCRIPT_NAME, OLD_SCRIPT_NAME] as const).some(
    (name) => scriptState(fleet.files, site.dir, name) === 'edited',
  );
  return {
    severity: 'warning',
    message,
    fix: MOVE_EDITS,
    autofix: keepsScript ? undefined : refresh.autofix,
  };
}
