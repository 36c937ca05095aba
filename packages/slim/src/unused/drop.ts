import { isDeepStrictEqual } from 'node:util';
import { listOf, MemfleetError, readExactText, unique } from '@memfleet/base/files';
import { Draft, type Plan } from '@memfleet/history/plan';
import { withListItem, withoutField, withoutListItems } from '@memfleet/instructions';
import { type Definition, type Fleet, withFiles } from '@memfleet/model';
import { mcpKey } from '@memfleet/model/transcripts';
import {
  FIXED_PARTS,
  hasPart,
  partOfTool,
  partsSeenIn,
  ruleFor,
  serverPartsOf,
  toolsOfMemory,
} from './parts.ts';
import { hasMemories, isInRepo, runsMainThread, type Subagent, subagentsOf } from './subagents.ts';

const WHAT: Record<string, string> = { skills: 'skills', agents: 'other agents', memory: 'the empty memory' };

const refusal = ({ definition }: Subagent, cause: string, nextStep: string) =>
  new MemfleetError(cause, { code: 'unsafe-change', file: definition.path, nextStep });

/** Takes these parts away, by editing the definitions. A part that is already gone is skipped. */
export function planDrops(fleet: Fleet, drops: { subagent: string; part: string }[]): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  const all = subagentsOf(fleet);
  for (const { subagent: name, part: spelled } of drops) {
    const part = spelled.replace(/(?<=^mcp:).*/s, mcpKey);
    const own = ownSubagentsNamed(fleet, all, name);
    assertKnown(own, part);
    for (const subagent of own) drop(draft, fleet, subagent, part);
  }
  return draft.finish();
}

function ownSubagentsNamed(fleet: Fleet, all: Subagent[], name: string): Subagent[] {
  const named = all.filter(({ definition }) => definition.name === name);
  const own = named.filter((subagent) => isInRepo(fleet, subagent));
  if (own.length > 0) return own;
  if (named[0])
    throw refusal(
      named[0],
      'is outside the repo, so your other projects would change too',
      'Copy the definition to .claude/agents first.',
    );
  const names = unique(all.filter((one) => isInRepo(fleet, one)).map(({ definition }) => definition.name));
  throw new MemfleetError(`no subagent is defined with the name "${name}"`, {
    code: 'unknown-name',
    nextStep: names.length > 0 ? `Choose from ${listOf(names, 20)}.` : 'Leave out --drop.',
  });
}

function assertKnown(subagents: Subagent[], part: string): void {
  if (FIXED_PARTS.includes(part)) return;
  const known = subagents.flatMap((subagent) => {
    const { allowed = [], disallowed } = subagent.definition.tools;
    return [
      ...partsSeenIn(subagent),
      ...subagent.callers.flatMap(serverPartsOf),
      ...subagent.callers.flatMap(({ context }) =>
        context.mcpServers.map(({ name }) => `mcp:${mcpKey(name)}`),
      ),
      ...[...allowed, ...disallowed].flatMap((tool) => partOfTool(tool) ?? []),
    ];
  });
  if (known.includes(part)) return;
  throw new MemfleetError(`${subagents[0]?.definition.name} has no part named "${part}"`, {
    code: 'unknown-name',
    nextStep: `Choose from ${listOf(unique(known), 20)}.`,
  });
}

function drop(draft: Draft, fleet: Fleet, subagent: Subagent, part: string): void {
  const { name, path, memoryScope } = subagent.definition;
  const inDraft = () =>
    subagentsOf(withFiles(fleet, draft.files)).find(({ definition }) => definition.path === path);
  const isGone = () => !inDraft()?.callers.some((caller) => hasPart(caller, part));
  const edit = (change: (text: string) => string) =>
    draft.write(path, change(readExactText(draft.files, path) ?? ''));
  const before = inDraft()?.definition;
  if (!before || isGone()) return;
  if (runsMainThread(subagent))
    throw refusal(
      subagent,
      'is also what a main thread runs as, which would lose it too',
      'Edit the definition by hand if you mean that.',
    );

  let allowed = before.tools.allowed;
  let what = WHAT[part] ?? `the tools of the MCP server ${part.slice('mcp:'.length)}`;
  if (part === 'memory') {
    if (hasMemories(fleet, subagent))
      throw refusal(
        subagent,
        `${name} has saved memories, which it would no longer get`,
        `Leave out --drop ${name}=memory.`,
      );
    const { kept, lost } = toolsOfMemory(subagent);
    edit((text) =>
      kept.reduce((sofar, tool) => withListItem(sofar, 'tools', tool), withoutField(text, 'memory')),
    );
    allowed &&= [...allowed, ...kept];
    if (lost.length > 0) what += `, and with it ${listOf(lost)},`;
    if (kept.length > 0)
      draft.note(`${name} had ${listOf(kept)} through \`memory:\`, and now has that in \`tools:\`.`);
    if (memoryScope !== 'project')
      draft.warn(
        `${name} has \`memory: ${memoryScope}\`, so it may have memories on other machines. Those would no longer load.`,
      );
  } else {
    const belongsToPart = (tool: string) => partOfTool(tool) === part;
    // `tools:` is never emptied: without the field a subagent gets every tool, and an empty list is easily mistaken for
    // that.
    if (allowed?.some((tool) => !belongsToPart(tool))) {
      edit((text) => withoutListItems(text, 'tools', belongsToPart));
      allowed = allowed.filter((tool) => !belongsToPart(tool));
    }
    if (!isGone()) edit((text) => withListItem(text, 'disallowedTools', ruleFor(part)));
  }

  const after = inDraft()?.definition;
  if (
    !after ||
    !isGone() ||
    !isDeepStrictEqual(essentialsOf(after, part, after.tools.allowed), essentialsOf(before, part, allowed))
  )
    throw refusal(
      subagent,
      'has frontmatter that memfleet cannot edit safely',
      'Write each field as "key: value" at the start of a line.',
    );
  draft.say(`Take ${what} away from the subagent ${name}.`);
}

/** What a drop must not change, for comparing a definition before and after. `allowed` stands in for its `tools:`. */
const essentialsOf = (
  { fields, prompt, tools }: Definition,
  part: string,
  allowed: string[] | undefined,
) => ({
  fields: {
    ...fields,
    tools: allowed,
    disallowedTools: undefined,
    ...(part === 'memory' && { memory: undefined }),
  },
  disallowed: tools.disallowed.filter((tool) => tool !== ruleFor(part)),
  prompt,
});
