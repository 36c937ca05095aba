import { join } from 'node:path';
import { groupBy, isFile, listOf } from '@memfleet/base/files';
import {
  type Agent,
  type AgentContext,
  contextOf,
  type Fleet,
  type OtherProject,
  otherProjectOn,
  ownSettingsFile,
  showPath,
  storeOf,
  usesItsStore,
} from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';

export const sharedMemory: Rule = {
  id: 'shared-memory',
  summary: 'Two agents, or two projects, resolve to one memory store, even if it does not exist yet.',
  explanation:
    'Claude Code keeps one store for a whole git repo, so each agent is given what the others saved, and they fill one cap together. Two projects get one store if their paths differ only in punctuation or in letters outside ASCII. An error.',

  check(contexts, fleet) {
    const selected = new Set(contexts);
    const remembering = fleet.agents.map((agent) => contextOf(fleet, agent)).filter(usesItsStore);
    return [...groupBy(remembering, ({ agent }) => storeOf(fleet, agent))].flatMap(
      ([dir, group]): Problem[] => {
        if (!group.some((context) => selected.has(context))) return [];
        const agents = group.map(({ agent }) => agent);
        const other = otherProjectOn(fleet, dir, agents[0] as Agent);
        if (other)
          return [{ agents, ...locationOf(group[0] as AgentContext), ...sharedWith(fleet, dir, other) }];
        if (group.length < 2) return [];
        const isSure = agents.filter(({ mayBeConfigDir }) => !mayBeConfigDir).length > 1;
        const sharing = `${listOf(agents.map(({ name }) => name))} share the memory store ${showPath(fleet, dir)}`;
        return [
          {
            agents,
            severity: isSure ? 'error' : 'info',
            ...locationOf(group.find(({ agent }) => !agent.isRoot) as AgentContext),
            size: agents.length,
            message: isSure
              ? `${sharing}, so each is given what the others saved.`
              : `Unless each has its own CLAUDE_CONFIG_DIR, ${sharing}.`,
            fix: isSure
              ? 'Run `memfleet split`.'
              : 'List the agents in .memfleetrc.json, each with its "configDir" or its "dir".',
          },
        ];
      },
    );
  },

  examples: () => ({
    bad: { 'agents/writer/CLAUDE.md': 'You write the docs.\n' },
    good: {
      'agents/writer/CLAUDE.md': 'You write the docs.\n',
      'agents/writer/.claude/settings.json': { autoMemoryDirectory: '~/.claude/stores/writer' },
    },
  }),
};

function sharedWith(fleet: Fleet, dir: string, { root, name, through, isUnsure }: OtherProject) {
  const cause =
    through === 'key' ? 'the client files both paths under one name' : 'it was made for an agent there';
  if (isUnsure)
    return {
      // A fork has another origin too, and its CI must not fail for that.
      severity: root ? ('error' as const) : ('info' as const),
      subject: 'other project',
      message: `The memory store ${showPath(fleet, dir)} has been used by ${name}, and the records do not show that it belongs to this project.`,
      fix: 'Run `memfleet split`, which asks whose it is.',
    };
  return {
    severity: 'error' as const,
    subject: 'other project',
    message: `The project in ${root} uses the memory store ${showPath(fleet, dir)} too, since ${cause}. Each is given what the other saved.`,
    fix: 'Run `memfleet split`.',
  };
}

/** The setting that is to blame, else a file of the agent's that exists, so that CI can annotate it. */
function locationOf({ fleet, agent, memory, role }: AgentContext): { file: string; line?: number } {
  if (memory.setting)
    return { file: memory.setting.file.path, line: memory.setting.file.lineOf(['autoMemoryDirectory']) };
  const settings = ownSettingsFile(fleet, agent).path;
  const candidates = [
    settings,
    role?.path ?? settings,
    join(agent.dir, 'CLAUDE.md'),
    join(agent.dir, '.claude', 'CLAUDE.md'),
  ];
  return { file: candidates.find((path) => isFile(fleet.files, path)) ?? settings };
}
