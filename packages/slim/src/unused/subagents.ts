import { join, relative } from 'node:path';
import { groupBy, isInside, listBelow, memoizeWeakly, unique } from '@memfleet/base/files';
import { checkoutsOf } from '@memfleet/base/git';
import {
  type AgentContext,
  contextOf,
  type Definition,
  dirsWithClientFiles,
  type Fleet,
} from '@memfleet/model';
import { rolesStartedIn, spawnsOf, type ToolUse, toolUseIn } from '@memfleet/model/transcripts';

/** More would make every plan, and lint, slow. */
const SPAWNS_READ = 50;
/** In the path of every subagent's store. */
export const STORE_MARK = 'agent-memory';
export const SKILL_MARK = 'SKILL.md';

/** An agent that can spawn a subagent, with the definition as it loads there. Stores and listings differ by agent. */
export interface Caller {
  context: AgentContext;
  definition: Definition;
}

/** One definition's file, and every agent that has it, selected or not. */
export interface Subagent {
  definition: Definition;
  callers: Caller[];
}

export type Spawn = ToolUse & { file: string };

/** The subagents that a selected agent can spawn, other than those of plugins. */
export function subagentsOf(fleet: Fleet): Subagent[] {
  const callers = fleet.agents
    .map((agent) => contextOf(fleet, agent))
    .flatMap((context) =>
      context.definitions.flatMap((definition) => (definition.plugin ? [] : { context, definition })),
    );
  return [...groupBy(callers, ({ definition }) => fleet.files.realPath(definition.path)).values()]
    .filter((own) => own.some(({ context }) => fleet.selected.includes(context.agent)))
    .map((own) => ({ definition: (own[0] as Caller).definition, callers: own }));
}

const spawnsIn = memoizeWeakly(({ fleet, agent }: AgentContext) => spawnsOf(fleet, agent));
const pastRolesIn = memoizeWeakly(({ fleet, agent }: AgentContext) => rolesStartedIn(fleet.files, agent));

export const isInRepo = ({ files, root }: Fleet, { definition }: Subagent): boolean =>
  isInside(root, files.realPath(definition.path));

export const runsMainThread = ({ callers }: Subagent): boolean =>
  callers.some(
    ({ context, definition }) => context.role === definition || pastRolesIn(context).has(definition.name),
  );

/** Each agent's newest spawns, in equal shares, so that a busy agent does not hide what a quiet one uses. */
export const recentSpawnsOf = memoizeWeakly(({ callers }: Subagent): Spawn[] => {
  const lists = callers.flatMap(({ context, definition }) => {
    const transcripts = spawnsIn(context).get(definition.name);
    return transcripts ? { files: context.fleet.files, transcripts } : [];
  });
  return lists.flatMap(({ files, transcripts }) =>
    transcripts
      .slice(0, Math.ceil(SPAWNS_READ / lists.length))
      .map((file) => ({ file, ...toolUseIn(files, file, [STORE_MARK, SKILL_MARK]) })),
  );
});

/** Whether a spawn wrote to a store, or any store has text. Each directory where a session started may have one. */
export function hasMemories(fleet: Fleet, subagent: Subagent): boolean {
  const { files, root } = fleet;
  const stores = subagent.callers.flatMap(
    ({ context: { agent }, definition: { memoryDir, memoryScope } }) => {
      if (!memoryDir || memoryScope === 'user') return memoryDir ?? [];
      const inCheckouts = checkoutsOf(files, root).map((checkout) =>
        join(checkout, relative(root, agent.dir)),
      );
      return [...inCheckouts, ...dirsWithClientFiles(fleet)].map((dir) =>
        join(dir, relative(agent.dir, memoryDir)),
      );
    },
  );
  return (
    unique(stores).some((dir) =>
      listBelow(files, dir).some(({ name }) => files.stat(join(dir, name))?.size),
    ) ||
    recentSpawnsOf(subagent).some(({ calledOn }) =>
      [...(calledOn.get(STORE_MARK) ?? [])].some((tool) => !['Read', 'Glob', 'Grep'].includes(tool)),
    )
  );
}
