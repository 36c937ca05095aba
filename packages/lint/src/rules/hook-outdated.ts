import { join } from 'node:path';
import { lacksRecipe, refreshHook } from '@memfleet/distill';
import { type AgentContext, showPath, usedHookSitesOf } from '@memfleet/model';
import {
  formatCommand,
  type HookSite,
  MANIFEST_NAME,
  OLD_SCRIPT_NAME,
  parseCommand,
  SCRIPT_NAME,
  scriptState,
} from '@memfleet/model/hook-script';
import { type AgentProblem, type ExampleFiles, forEachAgent, type Rule } from '../rule.ts';
import { locationOfHook } from '../shared/hooks.ts';

export const hookOutdated: Rule = {
  id: 'hook-outdated',
  summary: "A hook is in the first release's format.",
  explanation: [
    'Its command needs `sh`, which Windows lacks without Git Bash, and its script does not load from a path with a backslash.',
    'Where it runs, it prints its core as stored, however the sources have changed. `report` shows its output as unknown. `--fix` updates it.',
  ].join(' '),
  check: forEachAgent((context) =>
    usedHookSitesOf(context.fleet, context.agent).flatMap((site) => problemAt(context, site) ?? []),
  ),
  examples: () => ({ bad: hookThatRuns(OLD_SCRIPT_NAME), good: hookThatRuns(SCRIPT_NAME) }),
};

function problemAt({ fleet, hooks }: AgentContext, site: HookSite): AgentProblem | undefined {
  const old = hooks.filter(({ command }) => {
    const parsed = parseCommand(command);
    return parsed?.subdir === site.subdir && parsed.script === OLD_SCRIPT_NAME;
  });
  if (old.length === 0 && !lacksRecipe(fleet, site)) return undefined;
  const isEdited = scriptState(fleet.files, site.dir, OLD_SCRIPT_NAME) === 'edited';
  return {
    ...(old[0] ? locationOfHook(old[0]) : { file: join(site.dir, MANIFEST_NAME) }),
    subject: site.subdir,
    severity: 'warning',
    message:
      'This hook of an earlier memfleet does not start on every system, and does not follow edits to its sources.',
    fix: isEdited
      ? `Its script was edited by hand. Delete ${showPath(fleet, join(site.dir, OLD_SCRIPT_NAME))}, then run \`memfleet lint --fix\`.`
      : 'Run `memfleet lint --fix`.',
    autofix: isEdited ? undefined : (draft) => refreshHook(draft, fleet, site.dir),
  };
}

function hookThatRuns(script: typeof SCRIPT_NAME | typeof OLD_SCRIPT_NAME): ExampleFiles {
  const subdir = '.claude/memfleet';
  const command = formatCommand({ base: 'CLAUDE_PROJECT_DIR', subdir, script, group: 'persona', part: 1 });
  return {
    '.claude/settings.json': {
      hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] },
    },
    [`${subdir}/${MANIFEST_NAME}`]: { version: 1, launchDir: '../..', groups: [] },
    [`${subdir}/${script}`]: "console.log('Never push to main.');\n",
  };
}
