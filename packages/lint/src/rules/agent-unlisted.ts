import { type Agent, showPath, unlistedAgents } from '@memfleet/model';
import { quote } from 'shell-quote';
import type { Rule } from '../rule.ts';

const agent = (name: string) => ({
  [`agents/${name}/CLAUDE.md`]: `You are ${name}.\n`,
  [`agents/${name}/.claude/settings.json`]: { autoMemoryDirectory: `~/memory/${name}` },
});
const fleetWith = (config: object) => ({ '.memfleetrc.json': config, ...agent('ann'), ...agent('bob') });

export const agentUnlisted: Rule = {
  id: 'agent-unlisted',
  summary: 'The config lists the agents, and leaves out one that memfleet would have found.',
  explanation:
    'No command sees that agent, so it may share a store with no finding. A warning. `"discover": true` in the config adds such agents to the list, and `"discover": false` says that the list is meant as it is.',

  check(_, fleet) {
    const { configFile, config, selected } = fleet;
    const root = selected.find(({ isRoot }) => isRoot);
    if (!root || !configFile || config.discover !== undefined) return [];
    const addOne = ({ dir, role, mayBeConfigDir }: Agent) =>
      role || mayBeConfigDir
        ? ''
        : `, or add this one with \`memfleet migrate --add-agent ${quote([showPath(fleet, dir)])}\``;
    return unlistedAgents(fleet).map((found) => {
      const subject = found.role
        ? `--agent ${found.role} in ${showPath(fleet, found.dir)}`
        : showPath(fleet, found.dir);
      return {
        agents: [root],
        severity: 'warning',
        file: configFile,
        subject,
        message: `${subject} looks like an agent, as ${found.reason}. "agents" does not list it, so nothing checks it or gives it a store.`,
        fix: `Set "discover": true in the config${addOne(found)}. If the list is meant as it is, set "discover": false.`,
      };
    });
  },

  examples: () => ({
    bad: fleetWith({ agents: [{ dir: 'agents/ann' }] }),
    good: fleetWith({ agents: [{ dir: 'agents/ann' }], discover: true }),
  }),
};
