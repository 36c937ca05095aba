import { join } from 'node:path';
import { pastOf } from '@memfleet/base/git';
import { type AbandonedStore, abandonedStores } from '@memfleet/memory';
import { contextOf, type Fleet, showPath } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { quote } from 'shell-quote';
import type { Problem, Rule } from '../rule.ts';

const STORE = { '.claude/agent-memory/reviewer/MEMORY.md': '- Check the changelog.\n' };

export const memoryAbandoned: Rule = {
  id: 'memory-abandoned',
  summary: 'A store has memories, and its agent has gone.',
  explanation:
    "Nobody gets them any more. A warning for an agent's store, and for that of a subagent which git shows as renamed. For another subagent's it is info, since the definition may be in a teammate's home, or may tell it to read the store itself.",
  check: (_, fleet) =>
    abandonedStores(fleet)
      .map(
        (store): Problem => ({
          agents: fleet.selected.filter(({ isRoot }) => isRoot),
          file: join(store.dir, INDEX_NAME),
          ...causeOf(fleet, store),
        }),
      )
      .filter(({ agents }) => agents.length > 0),
  examples: () => ({
    bad: STORE,
    good: {
      ...STORE,
      '.claude/agents/reviewer.md':
        '---\nname: reviewer\ndescription: Reviews a diff.\nmemory: project\n---\n',
    },
  }),
};

/** A pull renames the definition, and leaves a store that is not committed under the old name. */
function newNameOf(fleet: Fleet, store: string, name: string): string | undefined {
  const old = join(store, '..', '..', 'agents', `${name}.md`);
  const path = fleet.files.stat(old) ? undefined : pastOf(fleet, [old]).departureOf(old)?.to;
  return fleet.agents
    .flatMap((agent) => (path ? contextOf(fleet, agent).definitions : []))
    .find((definition) => definition.path === path && definition.memoryDir)?.name;
}

function causeOf(
  fleet: Fleet,
  { dir, name, kind, place, definition }: AbandonedStore,
): Pick<Problem, 'severity' | 'message' | 'fix'> {
  // A new agent may have taken the old agent's name. The advice then names the store by its path.
  const isTaken = definition || fleet.agents.some((agent) => agent.name === name);
  const retire = `\`memfleet agent retire ${quote([isTaken ? showPath(fleet, dir) : name])}\``;
  if (definition)
    return {
      severity: 'info',
      message: `The subagent ${name} does not get this store unless it reads it itself, since its definition does not ask for it.`,
      fix: `Set "memory: ${dir.includes('agent-memory-local') ? 'local' : 'project'}" in ${showPath(fleet, definition)}, or archive the store with ${retire}.`,
    };
  const heir = kind === 'subagent' ? newNameOf(fleet, dir, name) : undefined;
  if (heir)
    return {
      severity: 'warning',
      message: `git shows the subagent ${name} as renamed to ${heir}, which does not get this store.`,
      fix: `Hand it over with \`memfleet agent retire ${quote([isTaken ? showPath(fleet, dir) : name, '--to', heir])}\`.`,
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
