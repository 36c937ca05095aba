import { groupBy, plural, sumOf, uniqueBy } from '@memfleet/base/files';
import {
  type Agent,
  clientOverheadOf,
  type Definition,
  definitionBlocks,
  type Fleet,
  listingsOf,
  loadedCharsOf,
  subagentThread,
} from '@memfleet/model';
import { startTimeOf } from '@memfleet/model/transcripts';
import { hasPart, partOfTool, partsSeenIn, ruleFor, serverPartsOf, toolsOfMemory } from './parts.ts';
import {
  type Caller,
  hasMemories,
  isInRepo,
  recentSpawnsOf,
  runsMainThread,
  SKILL_MARK,
  type Spawn,
  STORE_MARK,
  type Subagent,
  subagentsOf,
} from './subagents.ts';
import { isToldToUse } from './told.ts';

const ENOUGH_SPAWNS = 5;
/** Less is not worth a question, or a line in the definition. */
const WORTHWHILE_CHARS = 500;
const DAY_MS = 86_400_000;

export interface UnusedPart {
  subagent: string;
  /** What --drop takes: 'skills', 'agents', 'memory' or 'mcp:<server>'. */
  part: string;
  /** What each spawn is spared: listings and memory instructions by the model, and tools' definitions as recorded. */
  chars: number;
  /** One short phrase, such as "no call in 42 spawns over 12 days". */
  evidence: string;
}

/** What the transcripts show that each of the repo's own subagents never uses. Largest first. */
export const unusedPartsOf = (fleet: Fleet): UnusedPart[] =>
  uniqueBy(unusedInDefinitionsOf(fleet), ({ subagent, part }) => `${subagent}:${part}`).map(
    ({ definition: _, agents: __, charsOfTools: ___, ...unused }) => unused,
  );

/** Like `unusedPartsOf`, but with an item for each definition where several have the same name. */
export function unusedInDefinitionsOf(
  fleet: Fleet,
): (UnusedPart & { definition: Definition; agents: Agent[]; charsOfTools: number })[] {
  const own = subagentsOf(fleet).filter((subagent) => isInRepo(fleet, subagent));
  return [...groupBy(own, ({ definition }) => definition.name).values()]
    .flatMap((namesakes) =>
      partsSeenIn(namesakes[0] as Subagent).flatMap((part) => {
        const holders = namesakes.filter(({ callers }) => callers.some((caller) => hasPart(caller, part)));
        const unused = holders.flatMap((subagent) => ifUnused(fleet, subagent, part) ?? []);
        // `--drop` edits every definition of that name, so the part must be unused in all of them.
        return unused.length === holders.length ? unused : [];
      }),
    )
    .sort((a, b) => b.chars - a.chars);
}

function ifUnused(fleet: Fleet, subagent: Subagent, part: string) {
  const { definition } = subagent;
  const all = recentSpawnsOf(subagent);
  // A spawn from before the part was added proves nothing.
  const spawns = all.filter(
    ({ given }) =>
      !given ||
      (part === 'memory' ? given.systemPrompt.includes(STORE_MARK) : toolsIn(given, part).length > 0),
  );
  if (spawns.length < ENOUGH_SPAWNS || runsMainThread(subagent)) return undefined;
  if (part === 'memory' ? hasMemories(fleet, subagent) : all.some((spawn) => uses(spawn, part)))
    return undefined;

  const given = spawns.find((spawn) => spawn.given)?.given;
  const tools = part === 'memory' ? toolsOfMemory(subagent).lost : toolsIn(given, part);
  if (subagent.callers.some((caller) => isToldToUse(caller, part, tools))) return undefined;
  const toolChars = (tool: string) => given?.toolChars.get(tool) ?? 0;
  const callers = subagent.callers.filter((caller) => hasPart(caller, part));
  const chars = Math.max(...callers.map((caller) => charsSpared(caller, part, tools, toolChars)));
  if (chars < WORTHWHILE_CHARS) return undefined;

  const times = spawns.map(({ file }) => startTimeOf(fleet.files, file));
  const days = Math.max(1, Math.ceil((Math.max(...times) - Math.min(...times)) / DAY_MS));
  const evidence = `${part === 'memory' ? 'nothing saved' : 'no call'} in ${spawns.length} spawns over ${plural(days, 'day')}`;
  const agents = callers
    .map(({ context }) => context.agent)
    .filter((agent) => fleet.selected.includes(agent));
  const charsOfTools = sumOf(tools, toolChars);
  return { subagent: definition.name, part, chars, charsOfTools, evidence, definition, agents };
}

const toolsIn = (given: Spawn['given'], part: string) =>
  [...(given?.toolChars.keys() ?? [])].filter((tool) => partOfTool(tool) === part);

/** A subagent may also find a skill in the listing, and read its file. */
const uses = ({ called, calledOn }: Spawn, part: string) =>
  [...called].some((tool) => partOfTool(tool) === part) ||
  (part === 'skills' && calledOn.get(SKILL_MARK)?.has('Read'));

/** A server's instructions are not counted, since they arrive even without its tools. */
function charsSpared(
  caller: Caller,
  part: string,
  tools: string[],
  toolChars: (tool: string) => number,
): number {
  const { context, definition } = caller;
  const thread = subagentThread(context, definition.name);
  if (part === 'memory') {
    const blocks = definitionBlocks(context, definition).filter(
      ({ channel }) => channel === 'memory-instructions',
    );
    return sumOf(blocks, (block) => (loadedCharsOf(block) ?? 0) + sumOf(tools, toolChars));
  }
  const ofTools = sumOf(tools.filter(thread.hasTool), toolChars);
  if (part.startsWith('mcp:'))
    return ofTools >= WORTHWHILE_CHARS && serverPartsOf(caller).includes(part) ? ofTools : 0;
  const withOnlyIt = { ...thread, hasTool: (tool: string) => tool === ruleFor(part) };
  const entries = listingsOf(context, withOnlyIt).flatMap((listing) => listing.entries);
  const { builtIn, wrapping } = clientOverheadOf(context, withOnlyIt, entries);
  return ofTools + builtIn + wrapping + sumOf(entries, (entry) => loadedCharsOf(entry) ?? 0);
}
