import { isInside, listOf } from '@memfleet/base/files';
import { NO_HOME, storeOf } from '@memfleet/model';
import type { Rule } from '../rule.ts';

const SPLIT = {
  'agents/writer/CLAUDE.md': 'You write.\n',
  'agents/writer/.claude/settings.json': { autoMemoryDirectory: '~/.claude/memfleet/studio/writer' },
};

export const memoryEmpty: Rule = {
  id: 'memory-empty',
  summary: "The stores that memfleet made for a fleet's agents are not on this machine.",
  explanation:
    'Settings travel with git and memory does not, so the agents of a fresh clone have their personas and remember nothing. Info, since that is right for a teammate. It is left out in CI, where it always holds.',
  check(contexts, fleet) {
    const { files, root, environment } = fleet;
    if (environment.variables.CI || environment.home === NO_HOME) return [];
    const named = contexts.filter(
      ({ memory: { setting } }) =>
        setting?.usable && isInside(root, setting.file.path) && /[/\\]memfleet[/\\]/.test(setting.value),
    );
    const setting = named[0]?.memory.setting;
    if (!setting || named.some(({ agent }) => files.list(storeOf(fleet, agent)).length > 0)) return [];
    const agents = named.map(({ agent }) => agent);
    return [
      {
        agents,
        severity: 'info',
        file: setting.file.path,
        line: setting.file.lineOf(['autoMemoryDirectory']),
        message: `The ${agents.length > 1 ? 'stores' : 'store'} of ${listOf(agents.map(({ name }) => name))} ${agents.length > 1 ? 'are' : 'is'} empty on this machine.`,
        fix: 'If the memories are on another one, run memfleet sync --remote <git URL> there and then here, with a private repository.',
      },
    ];
  },
  examples: () => ({
    bad: SPLIT,
    good: { ...SPLIT, '~/.claude/memfleet/studio/writer/MEMORY.md': '- Use tabs.\n' },
  }),
};
