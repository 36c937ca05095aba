import { formatNumber } from '@memfleet/base/files';
import { budgetsOf } from '../budgets.ts';
import type { Rule } from '../rule.ts';
import { forEachAgent } from '../rule.ts';
import { locationOfHook, ownHookBlocks, settingsWithHook } from '../shared/hooks.ts';

const printingOn = (event: string) => ({
  ...settingsWithHook(event, 'cat style.md'),
  'style.md': 'Keep each function short.\n'.repeat(100),
});

export const hookStaticPerTurn: Rule = {
  id: 'hook-static-per-turn',
  summary: 'Large unchanging text goes through UserPromptSubmit.',
  explanation:
    'Each prompt adds another uncached copy, and all of them stay in the history. A warning past `perTurnBudget`, 1,000 chars by default. A hook that cannot be read is judged by a transcript: info after two equal runs, and a warning after three.',
  check: forEachAgent((context) =>
    ownHookBlocks(context, 'UserPromptSubmit').flatMap(({ hook, text, loaded, recorded }) => {
      const repeats = recorded?.repeats ?? Number.POSITIVE_INFINITY;
      const isLarge =
        text !== undefined && text === loaded && text.length > budgetsOf(context.fleet).perTurnBudget;
      if (!hook || !isLarge || repeats < 2) return [];
      const size = formatNumber(text.length);
      return {
        ...locationOfHook(hook),
        severity: repeats > 2 ? 'warning' : 'info',
        message: recorded
          ? `This hook added the same ${size} chars to ${repeats} prompts in a row, and every copy stays in the history.`
          : `This hook adds the same ${size} chars to every prompt, and every copy stays in the history.`,
        fix: 'Print what does not change from a SessionStart hook. `memfleet distill` moves a hook that prints only files.',
        size: text.length,
      };
    }),
  ),
  examples: () => ({ bad: printingOn('UserPromptSubmit'), good: printingOn('SessionStart') }),
};
