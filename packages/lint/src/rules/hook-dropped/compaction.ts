import { formatNumber } from '@memfleet/base/files';
import { type AgentContext, declaredHooks, matcherAccepts } from '@memfleet/model';
import { parseCommand } from '@memfleet/model/hook-script';
import type { AgentProblem } from '../../rule.ts';
import { locationOfHook, ownHookBlocks } from '../../shared/hooks.ts';

/** Shorter text that comes from no file is more likely a greeting than something to remember. */
const GREETING_CHARS = 200;

/** SessionStart hooks that run at the start, and not again once their output has been summarised away. */
export function lostInCompaction(context: AgentContext): AgentProblem[] {
  const afterCompaction = context.hookSources
    .flatMap(({ file }) => declaredHooks(file))
    .filter(({ event, matcher }) => event === 'SessionStart' && matcherAccepts(matcher, 'compact'));
  const hasStandIn = afterCompaction.some(({ matcher }) => !matcherAccepts(matcher, 'startup'));
  return ownHookBlocks(context, 'SessionStart').flatMap(({ hook, loaded, recorded }) => {
    if (!hook || loaded === '' || afterCompaction.some(({ command }) => command === hook.command)) return [];
    const matters = hook.run?.printed.length || (loaded?.length ?? 0) > GREETING_CHARS;
    const what =
      loaded === undefined
        ? 'whatever this hook prints is'
        : `this hook's ${formatNumber(loaded.length)} chars are`;
    return {
      ...locationOfHook(hook),
      line: hook.file.lineOf([...hook.jsonPath.slice(0, 3), 'matcher']),
      subject: `compact ${parseCommand(hook.command)?.subdir ?? hook.command}`,
      severity: loaded === undefined || hasStandIn ? 'info' : matters && !recorded ? 'error' : 'warning',
      message: `The matcher "${hook.matcher}" leaves out compact, so ${what} gone after a compaction.`,
      fix: 'Use the matcher "startup|clear|compact".',
    };
  });
}
