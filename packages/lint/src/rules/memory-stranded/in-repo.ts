import { join } from 'node:path';
import { pathIn, portablePath, readText, truePath, uniqueBy } from '@memfleet/base/files';
import { type AgentContext, type Fleet, hookBlocks, showPath, storeOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { quote } from 'shell-quote';
import type { Problem } from '../../rule.ts';
import { pointersOf } from '../../shared/pointers.ts';

/** An index in a launch dir's `.claude/memory/`, where people expect the client to find it. */
export function inRepoProblems(contexts: AgentContext[], fleet: Fleet): Problem[] {
  const { files } = fleet;
  return uniqueBy(contexts, ({ agent }) => agent.dir).flatMap(({ agent }) => {
    const dir = pathIn(agent.dir, '.claude', 'memory');
    const file = pathIn(dir, INDEX_NAME);
    if (
      !readText(files, file)?.trim() ||
      fleet.agents.some((one) => storeOf(fleet, one) === truePath(files, dir))
    )
      return [];
    const here = contexts.filter((context) => context.agent.dir === agent.dir);
    const isThisFile = (path: string) => files.realPath(path) === files.realPath(file);
    const gets = (context: AgentContext) =>
      [...context.loadedInstructions, ...pointersOf(context)].some(({ path }) => isThisFile(path)) ||
      context.hooks.some(({ run }) => run?.printed.some(isThisFile));
    if (here.some(gets)) return [];

    const mayBePrinted = here.some((context) =>
      hookBlocks(context, 'SessionStart').some(({ text }) => text === undefined),
    );
    const isNamed = here.some(({ loadedInstructions }) =>
      loadedInstructions.some(({ document }) => document?.text.includes('.claude/memory')),
    );
    const unless = mayBePrinted
      ? ', unless a hook prints it'
      : isNamed
        ? ', unless the agent reads it itself'
        : '';
    const instructions = showPath(fleet, join(agent.dir, 'CLAUDE.md'));
    const load =
      agent.dir === fleet.root
        ? 'run `memfleet memory share --team`'
        : `add the line @${portablePath(agent.dir, file)} to ${instructions}`;
    return {
      agents: here.map((context) => context.agent),
      severity: unless ? 'info' : 'warning',
      file,
      message: `Claude Code does not look in .claude/memory/, so this index does not load${unless}. The store in use is ${showPath(fleet, storeOf(fleet, agent))}.`,
      fix: `To load it from the repo, ${load}. To make it private, run \`memfleet split --from ${quote([dir, '--empty-from'])}\`.`,
    };
  });
}
