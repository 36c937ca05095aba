import { join } from 'node:path';
import { listOf, plural } from '@memfleet/base/files';
import { gitRootOf, projectDirOf } from '@memfleet/base/git';
import { showPath } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { wouldEnterRepo } from '@memfleet/model/store';
import { findSubagentStores, mergeStores } from '@memfleet/split';
import { quote } from 'shell-quote';
import type { Problem, Rule } from '../rule.ts';

const REVIEWER = {
  '.claude/agents/reviewer.md':
    '---\nname: reviewer\ndescription: Reviews.\nmemory: project\n---\nReview the diff.\n',
  '.claude/agent-memory/reviewer/MEMORY.md': '- Check the changelog.\n',
};

export const memoryForked: Rule = {
  id: 'memory-forked',
  summary: 'A subagent has a memory store in more than one launch dir.',
  explanation:
    "With `memory: project` or `local`, the client keeps the subagent's store in the directory where the session started, so each spawn gets only part of what it has learned. Each worktree has its own too. A warning, and `--fix` merges a stray store into the main one. From a store that a worktree's branch tracks, it copies only what is not committed. Info where each store is in an agent's own directory, which may be what you want.",
  check: (_, fleet) =>
    findSubagentStores(fleet).flatMap(
      ({ name, definition, agents: all, mainStore, used, stray, inWorktrees }) => {
        const agents = all.filter((agent) => fleet.selected.includes(agent));
        const show = (dir: string) => showPath(fleet, dir);
        const forGood = `\`memfleet split --merge-subagent ${quote([name])}\``;
        const strays = [...stray, ...inWorktrees].map(
          (dir): Problem => ({
            agents,
            severity: 'warning',
            file: join(dir, INDEX_NAME),
            message: `${name} saved this in a session that started ${inWorktrees.includes(dir) ? 'in a worktree, and it goes when that is removed' : 'outside the usual directory'}. Its other spawns get ${show(mainStore)}, and none of this.`,
            ...(stray.includes(dir) && wouldEnterRepo(fleet, dir, mainStore)
              ? {
                  fix: `git ignores this store and commits the other, so copy only what the team may read. Or ${forGood} gives it one private store for all directories.`,
                }
              : {
                  fix: `Run \`memfleet lint --fix\` to merge the two. If you go on starting sessions here, ${forGood} gives it one store for all directories.`,
                  autofix: (draft) =>
                    draft.note(
                      `${name} gets ${plural(mergeStores(draft, fleet, [dir], mainStore), 'memory', 'memories')} from ${show(dir)}.`,
                      { gives: [mainStore] },
                    ),
                }),
          }),
        );
        const apart: Problem = {
          agents,
          severity: 'info',
          file: definition,
          message: `${name} has a store for each agent that spawns it: ${listOf(used.map(show))}. What it learns for one, it does not know for another.`,
          fix: `If it should have one memory, run ${forGood}.`,
        };
        const main = projectDirOf(fleet.files, fleet.root);
        const isInWorktree = (gitRootOf(fleet.files, fleet.root) ?? main) !== main;
        const shortLived = used
          .filter((dir) => isInWorktree && dir.includes('agent-memory-local'))
          .map(
            (dir): Problem => ({
              agents,
              severity: 'warning',
              file: join(dir, INDEX_NAME),
              message: `This store of ${name} is the worktree's own. No other checkout gets it, and it goes when the worktree is removed.`,
              fix: `Run memfleet lint --fix in ${main}, which merges it into the store there.`,
            }),
          );
        return agents.length === 0 ? [] : [...strays, ...shortLived, ...(used.length > 1 ? [apart] : [])];
      },
    ),
  examples: () => ({
    bad: { ...REVIEWER, 'packages/api/.claude/agent-memory/reviewer/MEMORY.md': '- The API is versioned.\n' },
    good: REVIEWER,
  }),
};
