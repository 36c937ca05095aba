import { excerpt, listOf } from '@memfleet/base/files';
import type { Block, Hook, HookRun } from '@memfleet/model';
import {
  type AgentContext,
  BLOCKED_BY_POLICY,
  endingOf,
  matcherAccepts,
  NOT_EXECUTABLE,
  shellSetupOf,
  showPath,
  withPluginRoot,
} from '@memfleet/model';
import { parseCommand } from '@memfleet/model/hook-script';
import type { AgentProblem } from '../../rule.ts';
import { whyItMayExistElsewhere } from '../../shared/absence.ts';
import { locationOfHook, ownHookBlocks } from '../../shared/hooks.ts';
import { deadPointersOf } from '../../shared/pointers.ts';

/** The groups of generated hooks that print a store's index. */
const MADE_BY_SPLIT = /^(?:saved|shared|team)-memory$/;

const SOURCES = ['startup', 'resume', 'clear', 'compact'];
/** `cat notes.md || true` says that the file may be absent. */
const TOLERATES_ABSENCE = /\|\||\/dev\/null/;

/** Hooks that the agent has, and whose output does not arrive. */
export function lostOutput(context: AgentContext): AgentProblem[] {
  return ownHookBlocks(context).flatMap((block) => {
    const { hook } = block;
    if (!hook || hook.onlyWaits) return [];
    if (hook.idleBecause) return idleProblem(context, hook) ?? [];
    return hook.run?.missing.length
      ? missingFiles(context, hook, hook.run)
      : (refusedOutput(context, hook, block) ?? riskyEnding(context, hook, block) ?? []);
  });
}

function idleProblem({ settings }: AgentContext, hook: Hook): AgentProblem | undefined {
  const problem = (cause: string | undefined, fix: string): AgentProblem => ({
    ...locationOfHook(hook),
    severity: 'error',
    message: `Nothing arrives from this ${hook.event} hook: ${cause}.`,
    fix,
  });
  const disabled = settings.value('disableAllHooks');
  if (disabled?.value) {
    if (!hook.run?.generated) return undefined;
    return {
      severity: 'error',
      file: disabled.file.path,
      line: disabled.file.lineOf(['disableAllHooks']),
      message:
        "disableAllHooks also stops memfleet's hooks, so the model gets only the pointers to its persona and memory.",
      fix: 'Remove that key.',
    };
  }
  if (hook.idleBecause === BLOCKED_BY_POLICY)
    return problem(hook.idleBecause, 'Ask your administrator, or put its text in an instruction file.');
  if (hook.hasCondition) return problem(hook.idleBecause, 'Remove "if".');
  if (hook.isMisplaced || hook.flaw)
    return problem(
      hook.idleBecause,
      'Write the entry as { "hooks": [{ "type": "command", "command": "…" }] }.',
    );
  if (hook.isAsync)
    return hook.run?.printed.length ? problem(hook.idleBecause, 'Remove "async".') : undefined;
  if (hook.event !== 'SessionStart' || matcherAccepts(hook.matcher, 'startup'))
    return problem(hook.idleBecause, 'Put the arguments in "command".');
  return SOURCES.some((source) => matcherAccepts(hook.matcher, source))
    ? undefined
    : problem(`its matcher "${hook.matcher}" is none of ${listOf(SOURCES)}`, 'Use "startup|clear|compact".');
}

function missingFiles(
  context: AgentContext,
  hook: Hook,
  { missing, exitCode, generated }: HookRun,
): AgentProblem[] {
  const { fleet } = context;
  if (exitCode === 0 && !generated && TOLERATES_ABSENCE.test(hook.command)) return [];
  const pointedTo = generated ? deadPointersOf(context).map(({ path }) => path) : [];
  const absent = missing.filter((path) => !pointedTo.includes(path));
  if (absent.length === 0) return [];
  const own = parseCommand(hook.command);
  // memfleet's own script and manifest must be in every clone, so their absence is never excused.
  const excuses = own && !generated ? [] : absent.map((path) => whyItMayExistElsewhere(fleet, path));
  const excuse = excuses.every(Boolean) ? excuses[0] : undefined;
  const names = listOf(absent.map((path) => showPath(fleet, path)));
  const cause = `${names} ${absent.length > 1 ? 'do' : 'does'} not exist`;
  const effect =
    exitCode === 0
      ? `This ${hook.event} hook leaves something out`
      : `Nothing arrives from this ${hook.event} hook`;
  return [
    {
      ...locationOfHook(hook),
      ...(own && { subject: names }),
      severity: excuse ? 'info' : exitCode !== 0 || generated ? 'error' : 'info',
      message: `${effect}: ${cause}.${excuse ? ` ${excuse}` : ''}`,
      fix: own
        ? `Restore it from git, or run \`memfleet ${MADE_BY_SPLIT.test(own.group) ? 'split' : 'distill'}\`. If git ignores it, add it with \`git add --force\`.`
        : `Restore it or correct the path. A relative path starts at ${context.agent.dir === fleet.root ? 'the root of the project' : showPath(fleet, context.agent.dir)}.`,
    },
  ];
}

const lastTestOf = ({ fleet, agent, settings }: AgentContext, hook: Hook) =>
  hook.type === 'command' && !hook.isPowerShell
    ? endingOf(
        { command: withPluginRoot(hook.command, hook.plugin), args: hook.args },
        shellSetupOf(fleet, agent, settings),
      )
    : undefined;

const describeCommand = ({ fleet }: AgentContext, { file, line, text }: NonNullable<HookRun['failedAt']>) =>
  `\`${excerpt(text, 80)}\`${file ? ` in ${showPath(fleet, file)}:${line}` : ''}`;

const TOLERATE = 'Put `|| true` after that command.';

/** A hook whose outcome is unknown, and that loses all its output whenever its last test fails. */
function riskyEnding(context: AgentContext, hook: Hook, { text }: Block): AgentProblem | undefined {
  const ending = text === undefined && hook.event !== 'SubagentStart' ? lastTestOf(context, hook) : undefined;
  if (!ending?.losesText) return undefined;
  return {
    ...locationOfHook(hook),
    severity: 'info',
    message: `This ${hook.event} hook ends with ${describeCommand(context, ending)}. Whenever that test fails, the hook exits with an error, and none of its output arrives.`,
    fix: TOLERATE,
  };
}

function refusedOutput(
  context: AgentContext,
  hook: Hook,
  { text, loaded, note, recorded }: Block,
): AgentProblem | undefined {
  const run = hook.run ?? recorded;
  const cannotStart = run?.exitCode === NOT_EXECUTABLE;
  if (!run || loaded !== '' || !(text || cannotStart)) return undefined;
  const needsJson = run.exitCode === 0 || text?.startsWith('{');
  const ending = needsJson || cannotStart ? undefined : (hook.run?.failedAt ?? lastTestOf(context, hook));
  const cause = ending
    ? `. That ${recorded ? 'may come' : 'comes'} from ${describeCommand(context, ending)}`
    : '';
  return {
    ...locationOfHook(hook),
    severity: recorded && !needsJson ? 'warning' : 'error',
    message: `Nothing arrives from this ${hook.event} hook: ${cannotStart ? 'its script is not executable' : note}${cause}.`,
    fix: cannotStart
      ? 'Run chmod +x on the script.'
      : needsJson
        ? `Print { "hookSpecificOutput": { "hookEventName": "${hook.event}", "additionalContext": "…" } }.`
        : ending && !/\bexit\b/.test(ending.text)
          ? TOLERATE
          : 'Make it exit with 0.',
  };
}
