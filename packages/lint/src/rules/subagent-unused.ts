import { join } from 'node:path';
import { BUILT_IN_SUBAGENT_LISTING_CHARS } from '@memfleet/client';
import { formatNumber, listBelow, plural, readText, sumOf } from '@memfleet/files';
import {
  type AgentContext,
  type Definition,
  definitionBlocks,
  listingsOf,
  loadedCharsOf,
  skillListingOf,
  subagentThread,
} from '@memfleet/model';
import { hasCalled, spawnsOf } from '@memfleet/transcripts';
import { type AgentProblem, forEachAgent, type Rule, SPAWNS } from '../rule.ts';

/** Fewer spawns than `least` prove too little, and reading more than `most` would make lint slow. */
const SPAWNS_READ = { least: 5, most: 50 };
const WORTHWHILE_CHARS = 2_000;

const reviewer = (fields: string) => ({
  '.claude/agents/reviewer.md': `---\nname: reviewer\ndescription: Reviews a diff.\n${fields}\n---\nYou review.\n`,
  reviewer: SPAWNS,
});

export const subagentUnused: Rule = {
  id: 'subagent-unused',
  summary: 'A subagent pays on each spawn for a listing or a memory that it has never used.',
  explanation:
    'A listing comes with the Skill or the Agent tool, and `memory:` adds about 13,000 chars of instructions even to an empty store. A warning once the transcripts have five spawns of a subagent that you defined. The newest 50 are read. The cure takes an ability away, so `--fix` leaves it to you.',
  check: forEachAgent((context) => {
    const own = context.definitions.filter(({ plugin }) => !plugin);
    const spawns = own.length > 0 ? spawnsOf(context.fleet, context.agent) : undefined;
    return own.flatMap((definition) => {
      const transcripts = spawns?.get(definition.name)?.slice(0, SPAWNS_READ.most) ?? [];
      if (transcripts.length < SPAWNS_READ.least || definition === context.role) return [];
      return [
        ...unusedListings(context, definition, transcripts),
        ...unusedMemory(context, definition, transcripts.length),
      ];
    });
  }),
  examples: () => ({ bad: reviewer('tools: Read, Skill'), good: reviewer('tools: Read') }),
};

function lineOf({ fleet }: AgentContext, { path }: Definition, key: string): number {
  const lines = (readText(fleet.files, path) ?? '').split('\n');
  return lines.findIndex((line) => line.startsWith(`${key}:`)) + 1 || 1;
}

function unusedListings(
  context: AgentContext,
  definition: Definition,
  transcripts: string[],
): AgentProblem[] {
  const thread = subagentThread(context, definition.name);
  const { allowed, disallowed } = definition.tools;
  return listingsOf(context, thread).flatMap(({ tool, chars: ownChars }) => {
    const isSkills = tool === 'Skill';
    const chars =
      ownChars +
      (isSkills ? skillListingOf(context, thread.model).builtInChars : BUILT_IN_SUBAGENT_LISTING_CHARS);
    const names = isSkills ? [tool] : [tool, 'Task'];
    if (chars < WORTHWHILE_CHARS || transcripts.some((file) => hasCalled(context.fleet.files, file, names)))
      return [];
    return {
      severity: 'warning',
      file: definition.path,
      line: lineOf(context, definition, allowed ? 'tools' : 'name'),
      subject: tool,
      message: `Each spawn gets ${formatNumber(chars)} chars that list ${isSkills ? 'skills' : 'subagents'}, and none of its last ${transcripts.length} has ${isSkills ? 'called' : 'started'} one.`,
      fix: allowed
        ? `Take ${tool} out of "tools:".`
        : `Set "disallowedTools: ${[...disallowed, tool].join(', ')}" in its frontmatter.`,
      size: chars,
    };
  });
}

function unusedMemory(context: AgentContext, definition: Definition, spawns: number): AgentProblem[] {
  const { files } = context.fleet;
  const { memoryDir, path } = definition;
  if (!memoryDir || listBelow(files, memoryDir).some(({ name }) => files.stat(join(memoryDir, name))?.size))
    return [];
  const blocks = definitionBlocks(context, definition).filter(
    ({ channel }) => channel === 'memory-instructions',
  );
  const chars = sumOf(blocks, (block) => loadedCharsOf(block) ?? 0);
  if (chars === 0) return [];
  return [
    {
      severity: 'warning',
      file: path,
      line: lineOf(context, definition, 'memory'),
      subject: 'memory',
      message: `Each spawn gets ${formatNumber(Math.round(chars / 100) * 100)} chars on how to keep a memory, and after ${plural(spawns, 'spawn')} its store is still empty.`,
      fix: 'Remove "memory:" from its frontmatter.',
    },
  ];
}
