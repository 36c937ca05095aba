import { dirname, join } from 'node:path';
import { unique } from '@memfleet/base/files';
import { type AbandonedStore, abandonedStores, subagentRenames } from '@memfleet/memory';
import { type Fleet, isUserStore, showPath, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { quote } from 'shell-quote';
import type { Problem, Rule } from '../rule.ts';

const STORE = { '.claude/agent-memory/reviewer/MEMORY.md': '- Check the changelog.\n' };

export const memoryAbandoned: Rule = {
  id: 'memory-abandoned',
  summary: 'A store has memories, and its agent has gone.',
  explanation:
    "Nobody gets them any more. A warning for an agent's store, and for that of a subagent which git shows as renamed, or which has another `memory:` scope now. For another subagent's it is info, since the definition may be in a teammate's home, or may tell it to read the store itself.",
  check: (_, fleet) => [
    ...leftByRenames(fleet),
    ...abandonedStores(fleet)
      .map(
        (store): Problem => ({
          agents: fleet.selected.filter(({ isRoot }) => isRoot),
          file: fleet.files.stat(join(store.dir, INDEX_NAME)) ? join(store.dir, INDEX_NAME) : store.dir,
          ...causeOf(fleet, store),
        }),
      )
      .filter(({ agents }) => agents.length > 0),
  ],
  examples: () => ({
    bad: STORE,
    good: {
      ...STORE,
      '.claude/agents/reviewer.md':
        '---\nname: reviewer\ndescription: Reviews a diff.\nmemory: project\n---\n',
    },
  }),
};

/** Other projects may use the `user` store of a subagent's old name, so it is only to be copied. */
function leftByRenames(fleet: Fleet): Problem[] {
  const { files } = fleet;
  const hasMemories = (dir: string) => files.stat(join(dir, INDEX_NAME))?.size;
  const empty = storesOf(fleet).filter((store) => isUserStore(fleet, store) && !hasMemories(store.dir));
  const root = fleet.selected.find(({ isRoot }) => isRoot);
  if (!root) return [];
  const filled = unique(empty.map(({ dir }) => dirname(dir)))
    .flatMap((folder) => files.list(folder).map(({ name }) => ({ name, dir: join(folder, name) })))
    .filter(({ dir }) => hasMemories(dir));
  const renamedTo = subagentRenames(
    fleet,
    root,
    filled.map(({ name }) => name),
  );
  return filled.flatMap(({ name, dir }): Problem[] => {
    const heir = renamedTo(name)?.name;
    const store = heir && empty.find(({ owners }) => owners.includes(heir));
    if (!store) return [];
    const fix = `Copy it with \`cp -R ${quote([`${dir}/.`, store.dir])}\`.`;
    return [
      {
        agents: [root],
        severity: 'warning',
        file: join(dir, INDEX_NAME),
        message: asRenamed(name, heir),
        fix,
      },
    ];
  });
}

const asRenamed = (name: string, heir: string) =>
  `git shows the subagent ${name} as renamed to ${heir}, which does not get this store.`;

function causeOf(
  fleet: Fleet,
  { dir, name, kind, place, definition, heir }: AbandonedStore,
): Pick<Problem, 'severity' | 'message' | 'fix'> {
  // A new agent may have taken the old agent's name. The advice then names the store by its path.
  const isTaken = definition || fleet.agents.some((agent) => agent.name === name);
  const retire = `\`memfleet agent retire ${quote([isTaken ? showPath(fleet, dir) : name])}\``;
  if (heir)
    return {
      severity: 'warning',
      message: definition
        ? `The subagent ${name} has another \`memory:\` scope now, so it does not get this store.`
        : asRenamed(name, heir),
      fix: `Hand it over with \`memfleet agent retire ${quote([isTaken ? showPath(fleet, dir) : name, '--to', heir])}\`.`,
    };
  if (definition)
    return {
      severity: 'info',
      message: `The subagent ${name} does not get this store unless it reads it itself, since its definition does not ask for it.`,
      fix: `Set "memory: ${dir.includes('agent-memory-local') ? 'local' : 'project'}" in ${showPath(fleet, definition)}, or archive the store with ${retire}.`,
    };
  return {
    severity: kind === 'agent' ? 'warning' : 'info',
    message:
      kind === 'agent'
        ? `This store was made for an agent in ${place}, which is no longer here.`
        : `No subagent here is named ${name}, so nobody gets this store.`,
    fix: `Archive it with ${retire}, or add --to and an agent to hand its memories over.`,
  };
}
