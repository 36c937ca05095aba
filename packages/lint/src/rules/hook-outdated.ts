import { join } from 'node:path';
import { lacksRecipe, refreshHook } from '@memfleet/distill';
import {
  formatCommand,
  type HookSite,
  MANIFEST_NAME,
  OLD_SCRIPT_NAME,
  parseCommand,
  SCRIPT_NAME,
  scriptState,
} from '@memfleet/hooks';
import { type AgentContext, showPath, usedHookSitesOf, whyOldHookFails } from '@memfleet/model';
import { type AgentProblem, type ExampleFiles, forEachAgent, type Rule } from '../rule.ts';
import { locationOfHook } from '../shared/hooks.ts';

export const hookOutdated: Rule = {
  id: 'hook-outdated',
  summary: 'A hook that an earlier memfleet wrote cannot start here.',
  explanation: [
    'The old command needs `sh`, which Windows lacks without Git Bash, and its script does not load from a path with a backslash.',
    'An error where the hook surely fails, and a warning on Windows. Where it works there is no finding, and `--fix` updates it all the same.',
  ].join(' '),
  check: forEachAgent((context) =>
    usedHookSitesOf(context.fleet, context.agent).flatMap((site) => problemAt(context, site) ?? []),
  ),
  examples: () => ({ bad: inPowerShell(OLD_SCRIPT_NAME), good: inPowerShell(SCRIPT_NAME) }),
};

function problemAt({ fleet, hooks }: AgentContext, site: HookSite): AgentProblem | undefined {
  const old = hooks.filter(({ command }) => {
    const parsed = parseCommand(command);
    return parsed?.subdir === site.subdir && parsed.script === OLD_SCRIPT_NAME;
  });
  if (old.length === 0 && !lacksRecipe(fleet, site)) return undefined;
  const cause = old.map((hook) => whyOldHookFails(hook, fleet.files.realPath(site.dir))).find(Boolean);
  const isEdited = scriptState(fleet.files, site.dir, OLD_SCRIPT_NAME) === 'edited';
  const mayFail = old.length > 0 && process.platform === 'win32';
  return {
    ...(old[0] ? locationOfHook(old[0]) : { file: join(site.dir, MANIFEST_NAME) }),
    subject: site.subdir,
    severity: cause ? 'error' : 'warning',
    message: cause
      ? `Nothing arrives from this hook of an earlier memfleet: ${cause}.`
      : 'Without Git Bash, nothing arrives from this hook of an earlier memfleet.',
    fix: isEdited
      ? `Its script was edited by hand. Delete ${showPath(fleet, join(site.dir, OLD_SCRIPT_NAME))}, then run \`memfleet lint --fix\`.`
      : 'Run `memfleet lint --fix`.',
    autofix: isEdited ? undefined : (draft) => refreshHook(draft, fleet, site.dir),
    upkeep: cause || mayFail ? undefined : `Update the hook in ${showPath(fleet, site.dir)}.`,
  };
}

function inPowerShell(script: typeof SCRIPT_NAME | typeof OLD_SCRIPT_NAME): ExampleFiles {
  const subdir = '.claude/memfleet';
  const command = formatCommand({ base: 'CLAUDE_PROJECT_DIR', subdir, script, group: 'persona', part: 1 });
  return {
    '.claude/settings.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', shell: 'powershell', command }] }] },
    },
    [`${subdir}/${MANIFEST_NAME}`]: { version: 1, launchDir: '../..', groups: [] },
    [`${subdir}/${script}`]: "console.log('Never push to main.');\n",
  };
}
