import { formatNumber, sumOf } from '@memfleet/files';
import { type Instruction, showPath } from '@memfleet/model';
import { budgetsOf } from '../budgets.ts';
import type { Problem, Rule } from '../rule.ts';

const charsOf = ({ document }: Instruction) => document?.visible.length ?? 0;
const persona = 'You are thorough.\n'.repeat(600);

export const inheritedBudget: Rule = {
  id: 'inherited-budget',
  summary: 'The instruction text that each subagent inherits is over the budget, 10,000 chars by default.',
  explanation:
    'Every spawn pays for all CLAUDE.md files, rules and imports again. A warning. The budget is `inheritedBudget` in the config.',

  check(contexts, fleet) {
    const budget = budgetsOf(fleet).inheritedBudget;
    return contexts.flatMap(({ agent, loadedInstructions }): Problem[] => {
      const total = sumOf(loadedInstructions, charsOf);
      if (total <= budget) return [];
      const largest = loadedInstructions.reduce((a, b) => (charsOf(b) > charsOf(a) ? b : a));
      const { importedBy } = largest;
      return [
        {
          agents: [agent],
          severity: 'warning',
          file: importedBy?.file.path ?? largest.path,
          line: importedBy?.line,
          subject: importedBy?.at.path,
          message: `Every subagent inherits ${formatNumber(total)} chars of instructions, over the budget of ${formatNumber(budget)}. ${showPath(fleet, largest.path)} is ${formatNumber(charsOf(largest))} of them.`,
          fix: importedBy
            ? 'If subagents can do without it, give it to the main thread only: `memfleet migrate`, with --only if it is no persona.'
            : 'Move what only the main thread needs out of it. `memfleet migrate --inline` does that for persona sections.',
          size: total,
        },
      ];
    });
  },

  examples: () => ({
    bad: { 'CLAUDE.md': '@SOUL.md\n', 'SOUL.md': persona },
    good: { 'CLAUDE.md': 'The persona is in `SOUL.md`.\n', 'SOUL.md': persona },
  }),
};
