import { formatNumber, isInside, listOf, plural, sumOf, uniqueBy } from '@memfleet/base/files';
import {
  type AgentContext,
  BUDGET_VARIABLE,
  callableSkills,
  descriptionCapOf,
  mainThread,
  type Skill,
  skillListingOf,
  subagentThread,
  type Thread,
} from '@memfleet/model';
import { type AgentProblem, forEachAgent, type Rule } from '../rule.ts';
import { fileToSet, fixRaisingSetting } from '../shared/settings.ts';
import { exampleSkills } from '../shared/skills.ts';

const SMALL_WINDOW = { model: 'claude-sonnet-4-5' };
const SKILLS = exampleSkills(2, 'Use it when a release is cut, tagged or rolled back.\n'.repeat(20));

export const skillDescription: Rule = {
  id: 'skill-description',
  summary: 'A skill is listed without its description, or with only a part of it.',
  explanation:
    "The model picks a skill by its description, and nobody is told when that goes. The listing may be over its budget, the description may be past 1,536 chars, or the frontmatter may not be YAML. An error where the main thread loses one of the repo's own, else a warning. `--fix` raises the budget or the cap just enough.",
  check: forEachAgent((context) => {
    if (context.skills.length === 0) return [];
    const main = mainThread(context);
    const subagents = context.definitions.map(({ name }) => subagentThread(context, name));
    const threads = [main, ...subagents].filter((thread) => thread.hasTool('Skill'));
    if (threads.length === 0) return [];
    return [
      ...dropped(
        context,
        uniqueBy(threads, ({ model }) => model.id),
      ),
      ...cut(context, main),
      ...garbled(context),
    ];
  }),
  examples: () => ({
    bad: { ...SKILLS, '.claude/settings.json': SMALL_WINDOW },
    good: { ...SKILLS, '.claude/settings.json': { ...SMALL_WINDOW, skillListingBudgetFraction: 0.012 } },
  }),
};

const isTheRepos = ({ fleet }: AgentContext, { path }: Skill) => isInside(fleet.root, path);

function dropped(context: AgentContext, threads: Thread[]): AgentProblem[] {
  const losses = threads
    .map((thread) => ({ thread, ...skillListingOf(context, thread.model) }))
    .map((listing) => ({ ...listing, lost: listing.entries.filter(({ loss }) => loss === 'dropped') }))
    .filter(({ lost }) => lost.length > 0);
  const [first] = losses;
  if (!first) return [];
  const { thread, budget, needs, lost } = first;
  const fractions = losses.map(
    ({ thread: { model } }) => needs() / (model.windowTokens * model.charsPerToken),
  );
  const cure = Number(context.settings.variable(BUDGET_VARIABLE))
    ? { fix: `Set ${BUDGET_VARIABLE} to ${needs()}, or unset it.` }
    : fixRaisingSetting(
        context,
        'skillListingBudgetFraction',
        Math.min(1, Math.ceil(Math.max(...fractions) * 1_000) / 1_000),
      );
  const who = thread.subagentType ? `The subagent ${thread.subagentType}` : 'The model';
  const own = lost.find(({ skill }) => isTheRepos(context, skill));
  return [
    {
      ...cure,
      severity: own && !thread.subagentType ? 'error' : 'warning',
      file: fileToSet(context, 'skillListingBudgetFraction'),
      subject: 'budget',
      message: `${who} gets only the name of ${plural(lost.length, 'skill')}: ${listOf(
        lost.map(({ skill }) => skill.name),
        3,
      )}. The listing needs ${formatNumber(needs())} chars, and ${thread.model.id} has room for ${formatNumber(budget)}.`,
      fix: `${cure.fix} Or give "disable-model-invocation: true" to skills that only you call.`,
      size: sumOf(lost, ({ whole, line }) => whole.length - line.length),
    },
  ];
}

function cut(context: AgentContext, { model }: Thread): AgentProblem[] {
  const cap = descriptionCapOf(context);
  return skillListingOf(context, model)
    .entries.filter(({ loss }) => loss === 'cut')
    .map(({ skill, whole, line }) => {
      const chars = cap + whole.length - line.length;
      const cure = fixRaisingSetting(context, 'skillListingMaxDescChars', chars);
      return {
        ...cure,
        severity: isTheRepos(context, skill) ? 'error' : 'warning',
        file: skill.path,
        subject: 'cut',
        message: `The listing has only the first ${formatNumber(cap)} of this description's ${formatNumber(chars)} chars.`,
        fix: `${cure.fix} Or shorten it.`,
        size: chars - cap,
      };
    });
}

const garbled = (context: AgentContext): AgentProblem[] =>
  callableSkills(context)
    .own.filter(({ isGarbled }) => isGarbled)
    .map((skill) => ({
      severity: isTheRepos(context, skill) ? 'error' : 'warning',
      file: skill.path,
      subject: 'frontmatter',
      message:
        'Its frontmatter is not valid YAML, so the client ignores all of it, and lists the first line of the body as its description.',
      fix: 'Correct the YAML. Text of several lines goes under "description: |", with each line indented.',
    }));
