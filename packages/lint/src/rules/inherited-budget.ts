import { basename } from 'node:path';
import { formatNumber, isInside, memoize, sumOf, unique } from '@memfleet/files';
import { ignoredAmong } from '@memfleet/git';
import { type AgentContext, type Fleet, type Instruction, showPath } from '@memfleet/model';
import { wasLeftBySlim } from '@memfleet/slim';
import { budgetsOf } from '../budgets.ts';
import type { Problem, Rule } from '../rule.ts';

const charsOf = ({ document }: Instruction) => document?.visible.length ?? 0;
const WORTH_SLIMMING_CHARS = 500;
const PERSONAL = /soul|persona|identity|memory|^user\./i;
const persona = 'You are thorough.\n'.repeat(600);

const isInRepo = ({ root }: Fleet, { realPath, scope }: Instruction) =>
  isInside(root, realPath) && scope !== 'local';

/** Planning takes too long for every commit, so this goes by the files' names until slim has run. */
function adviceFor(context: AgentContext, ignored: () => Set<string>): string {
  const { fleet, loadedInstructions } = context;
  if (fleet.agents.some(({ mayBeConfigDir }) => mayBeConfigDir))
    return 'Run `memfleet migrate --slim --layout config-dir` if you start these agents with CLAUDE_CONFIG_DIR, and `memfleet migrate --slim --layout launch-dir` if you start them in their directories.';
  if (wasLeftBySlim(context))
    return 'What is left is hard rules and what you keep. Shorten those, or raise `lint.inheritedBudget` in the config.';
  const inRepo = loadedInstructions.filter((file) => isInRepo(fleet, file));
  if (inRepo.some(({ importedBy, realPath }) => importedBy && PERSONAL.test(basename(realPath))))
    return 'Give the imported persona or memory to the main thread only, and slim the rest: `memfleet migrate --slim`.';
  const own = inRepo.filter(({ realPath }) => !ignored().has(realPath));
  if (sumOf(own, charsOf) < WORTH_SLIMMING_CHARS)
    return 'Nearly all of it is private or outside the repo, where memfleet moves nothing. Shorten it, or raise `lint.inheritedBudget` in the config.';
  return 'Run `memfleet slim`. The main thread keeps every line, and subagents every hard rule.';
}

export const inheritedBudget: Rule = {
  id: 'inherited-budget',
  summary: 'The instruction text that each subagent inherits is over the budget, 10,000 chars by default.',
  explanation:
    'Every spawn pays for all CLAUDE.md files, rules and imports again. A warning. The budget is `inheritedBudget` in the config.',

  check(contexts, fleet) {
    const budget = budgetsOf(fleet).inheritedBudget;
    const over = contexts.filter(({ inheritedChars }) => inheritedChars > budget);
    const files = over
      .flatMap(({ loadedInstructions }) => loadedInstructions)
      .filter((file) => isInRepo(fleet, file));
    const ignored = memoize<void, Set<string>>(() =>
      ignoredAmong(fleet, unique(files.map(({ realPath }) => realPath))),
    );
    return over.flatMap((context): Problem[] => {
      const { agent, loadedInstructions, inheritedChars: total } = context;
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
          fix: adviceFor(context, ignored),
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
