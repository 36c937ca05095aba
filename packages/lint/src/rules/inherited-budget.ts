import { basename } from 'node:path';
import { formatNumber, isFile, isInside, listOf, memoizeWeakly, sumOf, unique } from '@memfleet/base/files';
import { ignoredAmong } from '@memfleet/base/git';
import {
  type AgentContext,
  contextsOf,
  DEFAULT_SUBAGENT,
  type Fleet,
  type Instruction,
  showPath,
} from '@memfleet/model';
import { generalPurposeFileIn, hasBriefs, slimRecordFile, unbriefedOf } from '@memfleet/slim';
import { budgetsOf } from '../budgets.ts';
import type { Problem, Rule } from '../rule.ts';

const charsOf = ({ document }: Instruction) => document?.visible.length ?? 0;
const PERSONAL = /soul|persona|identity|memory|^user\./i;
const persona = 'You are thorough.\n'.repeat(600);

const ownInstructionsOf = ({ fleet, loadedInstructions }: AgentContext) =>
  loadedInstructions.filter(({ scope, realPath }) => scope === 'project' && isInside(fleet.root, realPath));

/** What a first brief copies, and the file that `slim` would write it to. */
const filesForBrief = (context: AgentContext) => [
  ...ownInstructionsOf(context).map(({ realPath }) => realPath),
  generalPurposeFileIn(context.fleet.root),
];

/** One run of git answers for all agents. */
const ignoredIn = memoizeWeakly((fleet: Fleet) =>
  ignoredAmong(fleet, unique(contextsOf(fleet).flatMap(filesForBrief))),
);

/**
 * Whether the repo's own instructions are over the budget, and `slim` can write a `general-purpose` for them. Working
 * out who could have a brief lists all that git tracks, so it is left for the other cases.
 */
function isPlainlyBriefable(context: AgentContext): boolean {
  const { fleet, agent, definitions } = context;
  const chars = sumOf(ownInstructionsOf(context), charsOf);
  const isUsual =
    fleet.client.omitClaudeMd && !agent.launch && !agent.bare && isInside(fleet.root, agent.dir);
  if (!isUsual || hasBriefs(fleet) || chars <= budgetsOf(fleet).inheritedBudget) return false;
  if (definitions.some(({ name }) => name === DEFAULT_SUBAGENT)) return false;
  return !filesForBrief(context).some((path) => ignoredIn(fleet).has(path));
}

/** Finding personas takes too long for every commit, so this goes by the files' names. */
function adviceFor(context: AgentContext): string {
  const { fleet, agent, loadedInstructions } = context;
  if (fleet.agents.some(({ mayBeConfigDir }) => mayBeConfigDir))
    return 'Run `memfleet migrate --slim --layout config-dir` if you start these agents with CLAUDE_CONFIG_DIR, and `memfleet migrate --slim --layout launch-dir` if you start them in their directories.';
  const isPersonal = ({ importedBy, realPath, scope }: Instruction) =>
    importedBy && isInside(fleet.root, realPath) && scope !== 'local' && PERSONAL.test(basename(realPath));
  if (loadedInstructions.some(isPersonal))
    return 'Give the imported persona or memory to the main thread only, and brief subagents with the rest: `memfleet migrate --slim`.';
  const obstacle = !isPlainlyBriefable(context) && unbriefedOf(fleet, agent).obstacle;
  return obstacle
    ? `Shorten it, or raise \`lint.inheritedBudget\` in the config. A subagent can have no brief here: ${obstacle}.`
    : 'Run `memfleet slim`. It gives each subagent a brief that is read from the cache, and edits no instruction file.';
}

/** Who inherits it all. Undefined if each subagent has a brief, or the user chose to give it none. */
function inheritorsOf({ fleet, agent }: AgentContext): string | undefined {
  // Working out who could have a brief is slow, and runs git.
  if (!hasBriefs(fleet) && !isFile(fleet.files, slimRecordFile(fleet))) return 'Every subagent';
  const { due, obstacle } = unbriefedOf(fleet, agent);
  if (due.length === 0 && !obstacle) return undefined;
  return due.length > 0 && hasBriefs(fleet) ? `Each spawn of ${listOf(due, 3)}` : 'Every subagent';
}

export const inheritedBudget: Rule = {
  id: 'inherited-budget',
  summary: 'The instruction text that each subagent inherits is over the budget, 10,000 chars by default.',
  explanation:
    'Every spawn pays for all CLAUDE.md files, rules and imports again, unless its subagent has a [brief](instructions.md#briefs). A warning. The budget is `inheritedBudget` in the config.',

  check(contexts, fleet) {
    const budget = budgetsOf(fleet).inheritedBudget;
    const over = contexts.filter(({ inheritedChars }) => inheritedChars > budget);
    return over.flatMap((context): Problem[] => {
      const { agent, loadedInstructions, inheritedChars: total } = context;
      const who = inheritorsOf(context);
      if (!who) return [];
      const largest = loadedInstructions.reduce((a, b) => (charsOf(b) > charsOf(a) ? b : a));
      const { importedBy } = largest;
      return [
        {
          agents: [agent],
          severity: 'warning',
          file: importedBy?.file.path ?? largest.path,
          line: importedBy?.line,
          subject: importedBy?.at.path,
          message: `${who} inherits ${formatNumber(total)} chars of instructions, over the budget of ${formatNumber(budget)}. ${showPath(fleet, largest.path)} is ${formatNumber(charsOf(largest))} of them.`,
          fix: adviceFor(context),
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
