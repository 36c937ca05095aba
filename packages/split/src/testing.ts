import { readText } from '@memfleet/base/files';
import { applyPlan } from '@memfleet/history';
import { type Agent, contextOf } from '@memfleet/model';
import { addSession, fleetIn } from '@memfleet/model/testing';
import { createSandbox, type Tree } from '@memfleet/sandbox';
import { planSplit, type SplitOptions } from './index.ts';

/** A topic file that the session of this name wrote. `splitFleet` names each session after its agent. */
export const topic = (session: string | undefined, body = 'A fact.') =>
  `---\nname: n\nmetadata:\n  type: project\n${session ? `  originSessionId: ${session}\n` : ''}---\n${body}\n`;

/** A root agent, `repo`, and the agents `a` and `b`. */
export function splitFleet(tree: Tree) {
  const sandbox = createSandbox({ 'agents/a/CLAUDE.md': 'A', 'agents/b/CLAUDE.md': 'B', ...tree });
  for (const name of ['a', 'b']) addSession(sandbox, `agents/${name}`, name);
  addSession(sandbox, '.', 'repo');
  const storeOf = (name: string) => {
    const fleet = fleetIn(sandbox);
    return contextOf(fleet, fleet.agents.find((agent) => agent.name === name) as Agent).memory.dir;
  };
  return {
    ...sandbox,
    storeOf,
    read: (agent: string, file = 'MEMORY.md') =>
      readText(fleetIn(sandbox).files, `${storeOf(agent)}/${file}`),
    plan: (options?: SplitOptions, agents?: string[]) => planSplit(fleetIn(sandbox, { agents }), options),
    async split(options?: SplitOptions, agents?: string[]) {
      const plan = planSplit(fleetIn(sandbox, { agents }), options);
      const { environment } = fleetIn(sandbox);
      await applyPlan(plan, { stateDir: environment.stateDir, environment, command: 'split' });
      return plan;
    },
  };
}
