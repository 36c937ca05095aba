import { formatNumber, readText } from '@memfleet/base/files';
import { type AgentContext, contextOf, type Definition, type Fleet } from '@memfleet/model';
import { unusedInDefinitionsOf } from '@memfleet/slim';
import { quote } from 'shell-quote';
import { type Problem, type Rule, SPAWNS } from '../rule.ts';
import { directionsOf, namePattern } from '../shared/workflow.ts';

const WORTHWHILE_CHARS = 2_000;
/** These subjects are part of the fingerprints in users' baselines, so they must not change. */
const SUBJECTS: Record<string, string> = { skills: 'Skill', agents: 'Agent' };

const reviewer = (fields: string) => ({
  '.claude/agents/reviewer.md': `---\nname: reviewer\ndescription: Reviews a diff.\n${fields}\n---\nYou review.\n`,
  reviewer: SPAWNS,
});

export const subagentUnused: Rule = {
  id: 'subagent-unused',
  summary:
    'A subagent pays on each spawn for skills, other agents, an MCP server or a memory that it has never used.',
  explanation:
    'A listing comes with the Skill or the Agent tool, and `memory:` adds about 13,000 chars of instructions even to an empty store. A warning once the transcripts have five spawns of a subagent that the repo defines, unless its definition, or a line of your instructions, tells it to use that part. The newest 50 are read. The cure takes an ability away, so `--fix` leaves it to you.',
  check: (_, fleet) =>
    unusedInDefinitionsOf(fleet)
      .filter(({ chars }) => chars >= WORTHWHILE_CHARS)
      .filter(
        ({ agents, definition, part }) =>
          !agents.some((agent) => isToldToUse(contextOf(fleet, agent), definition, part)),
      )
      .map(
        ({ subagent, part, chars, evidence, definition, agents }): Problem => ({
          agents,
          severity: 'warning',
          file: definition.path,
          line: lineOf(fleet, definition, part === 'memory' ? part : 'tools'),
          subject: SUBJECTS[part] ?? part,
          message: `Each spawn gets ${formatNumber(chars)} chars for ${part}, with ${evidence}.`,
          fix: `Run \`memfleet slim --drop ${quote([subagent])}=${part}\`.`,
          size: chars,
        }),
      ),
  examples: () => ({ bad: reviewer('tools: Read, Skill'), good: reviewer('tools: Read') }),
};

/** Whether a line elsewhere names both the subagent and the part, as in "the reviewer runs /audit before a release". */
function isToldToUse(context: AgentContext, { name, path }: Definition, part: string): boolean {
  const words: Record<string, string[]> = {
    skills: ['skills', 'skill', ...context.skills.map((skill) => skill.name)],
    agents: ['delegates', 'spawns', 'hands off', 'dispatches'],
    memory: ['memory', 'remembers'],
  };
  const [subagent, uses] = [
    namePattern(name),
    (words[part] ?? [part.replace(/^mcp\W+/, '')]).map(namePattern),
  ];
  return directionsOf(context)
    .flatMap((one) => (one.path === path ? [] : one.text.split('\n')))
    .some((line) => subagent.test(line) && uses.some((use) => use.test(line.replace(subagent, ''))));
}

function lineOf({ files }: Fleet, { path }: Definition, key: string): number {
  const lines = (readText(files, path) ?? '').split('\n');
  return lines.findIndex((line) => line.startsWith(`${key}:`)) + 1 || 1;
}
