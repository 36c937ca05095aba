import { dirname, join } from 'node:path';
import { groupBy, isDir, memoizeWeakly, selfAndAncestors } from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import type { Agent, Fleet } from '../fleet/types.ts';
import { launchDirsBelow } from '../transcripts/index.ts';
import { type AgentContext, contextOf } from './context.ts';

/** The agent's context in each of its subfolders where the transcripts show that sessions were started. */
export const subfolderContexts = ({ fleet, agent }: AgentContext): AgentContext[] =>
  (subfolderStarts(fleet).get(agent) ?? []).map(({ there }) => contextOf(fleet, there));

const subfolderStarts = memoizeWeakly(({ files, root, agents }: Fleet) => {
  const plain = agents.filter(({ role }) => !role);
  const starts = [...groupBy(plain, ({ configDir }) => configDir)].flatMap(([configDir, users]) => {
    const byDir = groupBy(users, ({ dir }) => dir);
    return launchDirsBelow(files, { configDir, dir: root }, [...byDir.keys()]).flatMap((dir) => {
      const agent = selfAndAncestors(dir).flatMap((above) => byDir.get(above) ?? [])[0];
      // A worktree or a nested repo is a project of its own.
      if (!agent || !isDir(files, dir) || gitRootOf(files, dir) !== gitRootOf(files, agent.dir)) return [];
      // An agent that has been retired or renamed may leave its directory behind.
      if (dirname(dir) === join(root, 'agents') && agents.length > 1) return [];
      return { agent, there: { ...agent, dir } satisfies Agent };
    });
  });
  return groupBy(starts, ({ agent }) => agent);
});
