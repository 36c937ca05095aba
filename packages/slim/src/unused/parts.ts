import { unique } from '@memfleet/base/files';
import { CHANNELS, subagentThread } from '@memfleet/model';
import { mcpKey, serverOfTool } from '@memfleet/model/transcripts';
import { type Caller, recentSpawnsOf, type Subagent } from './subagents.ts';

export const FIXED_PARTS = ['skills', 'agents', 'memory'];

/** The part that a tool, or an entry of `tools:`, belongs to. */
export function partOfTool(tool: string): string | undefined {
  if (/^Skill(?:\(|$)/.test(tool)) return 'skills';
  if (/^(?:Agent|Task)(?:\(|$)/.test(tool)) return 'agents';
  const server = serverOfTool(`${tool}__`);
  return server && `mcp:${server}`;
}

/** The entry of `disallowedTools:` that takes the part away. */
export const ruleFor = (part: string): string =>
  ({ skills: 'Skill', agents: 'Agent' })[part] ?? part.replace(':', '__');

export function hasPart({ context, definition }: Caller, part: string): boolean {
  if (part === 'memory') return definition.memoryDir !== undefined;
  const named = definition.tools.allowed?.filter((tool) => partOfTool(tool) === part) ?? [];
  const { hasTool } = subagentThread(context, definition.name);
  return part.startsWith('mcp:') ? [`${ruleFor(part)}__`, ...named].some(hasTool) : hasTool(ruleFor(part));
}

/** The servers whose tools the model shows that it gets. */
export const serverPartsOf = ({ context, definition }: Caller): string[] =>
  (CHANNELS['mcp-tools'].ofThread?.(context, subagentThread(context, definition.name)) ?? []).map(
    ({ name = '' }) => `mcp:${mcpKey(name)}`,
  );

/** The fixed parts, and the servers that its recent spawns had. */
export const partsSeenIn = (subagent: Subagent): string[] =>
  unique([
    ...FIXED_PARTS,
    ...recentSpawnsOf(subagent).flatMap(({ given }) =>
      [...(given?.toolChars.keys() ?? [])].flatMap((tool) => partOfTool(tool) ?? []),
    ),
  ]);

/** `memory:` adds Read, Write and Edit to a subagent's tools. Read and any that were called must outlast it. */
export function toolsOfMemory(subagent: Subagent): { kept: string[]; lost: string[] } {
  const { allowed, disallowed } = subagent.definition.tools;
  const added = ['Read', 'Write', 'Edit'].filter(
    (tool) => allowed && ![...allowed, ...disallowed].some((rule) => rule.split('(')[0] === tool),
  );
  const kept = added.filter(
    (tool) => tool === 'Read' || recentSpawnsOf(subagent).some(({ called }) => called.has(tool)),
  );
  return { kept, lost: added.filter((tool) => !kept.includes(tool)) };
}
