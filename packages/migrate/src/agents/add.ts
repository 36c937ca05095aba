import { dirname, join, resolve } from 'node:path';
import { expandHome, groupBy, listOf, MemfleetError, portablePath, truePath } from '@memfleet/base/files';
import { ignoredAmong } from '@memfleet/base/git';
import { Draft, type Plan } from '@memfleet/history/plan';
import {
  type Agent,
  type AgentConfig,
  assertChangeable,
  contextOf,
  type Fleet,
  hasFleet,
  showPath,
} from '@memfleet/model';
import { isMemoryFile } from '@memfleet/pointers';
import { createStore } from '@memfleet/split';
import { copyFiles } from './carry.ts';
import { finishWithBriefs, fleetAfter, replaceConfigEntry } from './config.ts';
import { warnOfMissingGuards } from './guards.ts';
import {
  assertFreeName,
  assertNoStoreHasName,
  type Member,
  memberNamed,
  subagentStoresOf,
} from './member.ts';
import { definingFilesOf, filesOfRole, movedFiles } from './parts.ts';

export interface AddOptions {
  /** An agent or subagent whose instructions and settings the new agent starts with. No memory is copied. */
  like?: string;
  /** The directory that holds the new store. */
  memoryRoot?: string;
}

/** Makes an agent that has a store of its own from its first session. */
export function planAddAgent(fleet: Fleet, name: string, options: AddOptions = {}): Plan {
  if (hasFleet(fleet)) assertChangeable(fleet);
  assertFreeName(fleet, name);
  const draft = new Draft(fleet.files, fleet.root);
  const model = options.like === undefined ? undefined : memberNamed(fleet, options.like);
  if (model && !model.ownDir && !model.definition)
    throw new MemfleetError(`${model.name} has no directory or definition of its own to copy`, {
      code: 'usage',
      nextStep: "Leave out --like. Every agent gets the root's CLAUDE.md anyway.",
    });
  const entry = model?.definition
    ? copyRole(draft, fleet, model, name)
    : makeAgentDir(draft, fleet, model, name);
  if (!entry) {
    const grown = fleetAfter(draft, fleet);
    assertNoStoreHasName(fleet, subagentStoresOf(grown, memberNamed(grown, name)), name);
    return finishWithBriefs(draft, fleet);
  }

  const find = (among: Fleet) => among.agents.find((agent) => agent.name === name);
  if (model?.agent?.listedAs || !find(fleetAfter(draft, fleet)))
    replaceConfigEntry(draft, fleet, undefined, entry);
  const grown = fleetAfter(draft, fleet);
  const { memoryRoot = fleet.config.split?.memoryRoot } = options;
  const root =
    memoryRoot && truePath(fleet.files, resolve(fleet.root, expandHome(memoryRoot, fleet.environment.home)));
  draft.say(
    `Give it an empty store, ${showPath(fleet, createStore(draft, grown, find(grown) as Agent, root))}.`,
  );
  warnOfMissingGuards(draft, grown, find(grown) as Agent);
  if (!entry.agent && !entry.configDir) draft.note(`Start it with claude in ${entry.dir}.`);
  return finishWithBriefs(draft, fleet);
}

/**
 * Copies a definition, and returns the new agent's entry for the config. A plain subagent has no entry, and the client
 * creates its store.
 */
function copyRole(draft: Draft, fleet: Fleet, model: Member, name: string): AgentConfig | undefined {
  const { agent, definition } = model;
  const parts = filesOfRole(fleet, model, name).filter(({ from, to }) => from !== to);
  // `memory:` also gives Write and Edit, which a subagent that may only read must not get.
  const mayWrite =
    definition?.tools.allowed?.includes('Write') ?? !definition?.tools.disallowed.includes('Write');
  const getsStore = !agent && !definition?.memoryDir && mayWrite;
  // The `local` scope belongs to this project alone, and stays out of commits.
  const withMemory = (text = '') => text.replace(/^["']?name["']?[ \t]*:.*(\r?\n)/m, '$&memory: local$1');
  copyFiles(
    draft,
    fleet,
    parts.map((part, at) => (at === 0 && getsStore ? { ...part, text: withMemory(part.text) } : part)),
  );
  draft.say(
    `Make ${showPath(fleet, parts[0]?.to ?? '')} from ${model.name}'s definition, with none of its memory.`,
  );
  if (getsStore)
    draft.say(
      'Give it a store of its own, with `memory: local`. That adds about 13,000 chars to each spawn.',
    );
  if (!agent)
    draft.note('Give it a description of its own, which is what the main thread picks a subagent by.');
  const { name: _, settings: __, ...listed } = agent?.listedAs ?? {};
  return agent && { ...listed, dir: showPath(fleet, agent.dir), agent: name };
}

function makeAgentDir(draft: Draft, fleet: Fleet, model: Member | undefined, name: string): AgentConfig {
  const ownDir = join(model?.ownDir ? dirname(model.ownDir) : usualParentIn(fleet), name);
  if (fleet.files.list(ownDir).length > 0)
    throw new MemfleetError('exists already', {
      code: 'in-the-way',
      file: ownDir,
      nextStep: `Choose another name, or count it as an agent with \`memfleet migrate --add-agent ${showPath(fleet, ownDir)}\`.`,
    });
  draft.say(
    `Make ${showPath(fleet, ownDir)}${model ? ` with ${model.name}'s instructions and settings, and none of its memory` : ''}.`,
  );
  if (model?.agent && model.ownDir) copyAgentDir(draft, fleet, model.agent, model.ownDir, ownDir);
  const instructions = [join(ownDir, 'CLAUDE.md'), join(ownDir, '.claude', 'CLAUDE.md')];
  if (!instructions.some((path) => draft.files.stat(path)))
    draft.write(join(ownDir, 'CLAUDE.md'), `# ${name}\n`);
  const { name: _, ...listed } = model?.agent?.listedAs ?? {};
  return {
    ...listed,
    [model?.ownDir && model.ownDir !== model.agent?.dir ? 'configDir' : 'dir']: showPath(fleet, ownDir),
  };
}

/** The folder that holds most agents, if its name ends in "agents". Otherwise `agents/`. */
function usualParentIn({ agents, root }: Fleet): string {
  const parents = [
    ...groupBy(
      agents.filter(({ dir }) => dir !== root),
      ({ dir }) => dirname(dir),
    ),
  ];
  const [parent] = parents.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  return parent && /agents$/.test(parent) ? parent : join(root, 'agents');
}

function copyAgentDir(draft: Draft, fleet: Fleet, model: Agent, from: string, to: string): void {
  const { files } = fleet;
  const all = definingFilesOf(fleet, model, from);
  const ignored = ignoredAmong(fleet, all);
  const isPrivate = (path: string) =>
    ignored.has(path) ||
    /(?:^|\/)(?:agent-memory(?:-local)?\/|[^/]*\.local\.\w+$)/.test(portablePath(from, path));
  const parts = movedFiles(
    all.filter((path) => !isPrivate(path) && files.stat(path)?.kind === 'file'),
    from,
    to,
  );
  const named = new Set(
    contextOf(fleet, model)
      .instructionsThroughPointers()
      .map(({ path }) => path),
  );
  // A memory file is copied empty if the instructions name it, and otherwise left out.
  const emptied = parts.flatMap((part) => {
    if (!isMemoryFile(fleet, part.from)) return part;
    return named.has(part.from) ? { ...part, text: '' } : [];
  });
  copyFiles(draft, fleet, emptied);
  const left = all.filter(
    (path) => !parts.some((part) => part.from === path) && !path.includes('agent-memory'),
  );
  if (left.length > 0)
    draft.note(
      `Not copied, since they are private or are links: ${listOf(left.map((path) => showPath(fleet, path)))}.`,
    );
  draft.note(`The text is copied as it is, so edit what it says about ${model.name}.`);
}
