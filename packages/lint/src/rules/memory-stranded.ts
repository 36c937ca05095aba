import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { groupBy, listOf, plural } from '@memfleet/files';
import type { Fleet } from '@memfleet/model';
import { type FormerStore, findFormerStores, findLeftBehind } from '@memfleet/split';
import { quote } from 'shell-quote';
import type { Problem, Rule } from '../rule.ts';

const INDEX = '- Use tabs.\n';

export const memoryStranded: Rule = {
  id: 'memory-stranded',
  summary: 'Memories sit where their agent no longer looks.',
  explanation:
    "A store is named after the repo's path, so a moved repo starts with an empty one. Settings travel with git and memory does not, so an agent that a teammate split starts empty too. An error where the memories are surely the agent's, and a warning or info otherwise.",
  check: (_, fleet) => [
    ...findFormerStores(fleet).flatMap((store) => formerStoreProblem(fleet, store)),
    ...[...groupBy(findLeftBehind(fleet), ({ store }) => store)].map(([store, left]): Problem => {
      const own = left.flatMap((one) => one.own);
      const what =
        own.length > 0
          ? `${plural(own.length, 'memory', 'memories')} of theirs (${listOf(own, 3)})`
          : `${plural(Math.max(...left.map(({ unowned }) => unowned)), 'memory', 'memories')} with no known owner`;
      return {
        agents: left.map(({ agent }) => agent),
        severity: own.length > 0 ? 'error' : 'warning',
        file: join(store, INDEX_NAME),
        subject: 'shared',
        message: `Agents that now have a store of their own get nothing from this one, which still holds ${what}.`,
        fix: 'Run `memfleet split` on this machine.',
        size: own.length,
      };
    }),
  ],
  examples: () => ({
    bad: { '~/.claude/projects/-former-path-repo/memory/MEMORY.md': INDEX },
    good: { '$MEMORY/MEMORY.md': INDEX },
  }),
};

function formerStoreProblem(
  fleet: Fleet,
  { dir, agent, hasSameName, hasSameAgents }: FormerStore,
): Problem[] {
  const agents = fleet.selected.filter((one) => !agent || one === agent);
  const origin = agent
    ? `It dates from before ${agent.name}'s directory was part of this git repo`
    : `It belongs to a directory that is gone, and that had ${listOf([...(hasSameName ? ["this repo's name"] : []), ...(hasSameAgents ? ['the same agents'] : [])])}`;
  if (agents.length === 0) return [];
  return [
    {
      agents,
      severity: agent || (hasSameName && hasSameAgents) ? 'error' : hasSameName ? 'warning' : 'info',
      file: join(dir, INDEX_NAME),
      message: `No agent gets this store. ${origin}.`,
      fix: `Run \`memfleet split --from ${quote([dir, ...(agent ? ['--unassigned', agent.name] : [])])}\` to adopt it.`,
    },
  ];
}
