import { formatNumber, sumOf } from '@memfleet/files';
import { type Instruction, showPath } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';
import { DEFAULT_INHERITED_BUDGET } from './thresholds.ts';

const charsOf = ({ document }: Instruction) => document?.visible.length ?? 0;
const persona = 'You are thorough.\n'.repeat(600);

export const inheritedBudget: Rule = {
  id: 'inherited-budget',
  summary: 'The instruction text that each subagent inherits is over the budget, 10,000 chars by default.',

  check(contexts, fleet) {
    const budget = fleet.config.lint?.inheritedBudget ?? DEFAULT_INHERITED_BUDGET;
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
            ? 'Run `memfleet migrate` to give it to the main thread only.'
            : 'Move what only the main thread needs out of it.',
          size: total,
        },
      ];
    });
  },

  examples: {
    bad: { files: { 'CLAUDE.md': '@SOUL.md\n', 'SOUL.md': persona } },
    good: { files: { 'CLAUDE.md': 'The persona is in `SOUL.md`.\n', 'SOUL.md': persona } },
  },
};
