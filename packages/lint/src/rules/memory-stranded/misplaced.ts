import { basename, dirname, join } from 'node:path';
import {
  abbreviateHome,
  isInside,
  pathIn,
  portablePath,
  readText,
  truePath,
  unique,
} from '@memfleet/base/files';
import { type AgentContext, hookBlocks, showPath, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import type { AgentProblem } from '../../rule.ts';
import { pointersOf } from '../../shared/pointers.ts';
import { directionsOf } from '../../shared/workflow.ts';

/** Indexes that sit where people and models wrongly expect the client to look. */
export function misplacedIndexes(context: AgentContext): AgentProblem[] {
  const { fleet, agent, memory } = context;
  const { files, root, environment } = fleet;
  const candidates = [
    agent.dir,
    pathIn(agent.dir, 'memory'),
    pathIn(agent.dir, '.claude'),
    agent.configDir,
    pathIn(agent.configDir, 'memory'),
    ...(memory.setting?.usable ? [] : [dirname(memory.dir)]),
  ].map((dir) => pathIn(dir, INDEX_NAME));
  // On a disk that ignores case, `memory.md` is the index itself.
  const misspelt = files.stat(pathIn(memory.dir, INDEX_NAME)) ? [] : [pathIn(memory.dir, 'memory.md')];
  const unread = unique([...candidates, ...misspelt]).filter(
    (file) => files.stat(file)?.size && readText(files, file)?.trim() && !mayArrive(context, file),
  );
  return [
    ...unread.map((file): AgentProblem => {
      const importer = isInside(root, file)
        ? (context.loadedInstructions.find(
            ({ path, kind }) => kind === 'claude-md' && isInside(agent.dir, path),
          )?.path ?? join(agent.dir, 'CLAUDE.md'))
        : join(agent.configDir, 'CLAUDE.md');
      const target = isInside(root, file)
        ? portablePath(dirname(importer), file)
        : abbreviateHome(file, environment.home);
      const index = showPath(fleet, join(memory.dir, INDEX_NAME));
      return {
        // A project may have a MEMORY.md that is no agent's memory.
        severity: isInside(root, file) && basename(dirname(file)) !== '.claude' ? 'info' : 'warning',
        file,
        message: `Claude Code never loads this file, and no instruction names it. The index that it loads is ${index}.`,
        fix:
          isInside(dirname(memory.dir), file) && !memory.setting?.usable
            ? `Move its lines, and the files that they link to, to ${index}.`
            : `To load it${isInside(root, file) ? '' : ' in every project'}, add the line @${target.replaceAll(' ', '\\ ')} to ${showPath(fleet, importer)}.`,
      };
    }),
    ...storesNotAskedFor(context),
  ];
}

function mayArrive(context: AgentContext, file: string): boolean {
  const { fleet, agent, loadedInstructions, hooks } = context;
  const isThisFile = (path: string) => truePath(fleet.files, path) === truePath(fleet.files, file);
  const isOwn = isInside(fleet.root, file);
  const name = isOwn ? INDEX_NAME : portablePath(dirname(agent.configDir), file);
  return (
    storesOf(fleet).some(({ dir }) => isThisFile(pathIn(dir, INDEX_NAME))) ||
    [...loadedInstructions, ...pointersOf(context)].some(({ path }) => isThisFile(path)) ||
    hooks.some(({ run }) => run?.printed.some(isThisFile)) ||
    directionsOf(context).some(({ text }) => text.includes(name)) ||
    hookBlocks(context, 'SessionStart').some(({ text }) => text?.includes(name) ?? isOwn)
  );
}

/**
 * `user` stores of subagents whose definitions have no `memory:`. `memory-abandoned` reports such stores in the repo.
 */
function storesNotAskedFor({ fleet, agent, definitions }: AgentContext): AgentProblem[] {
  return definitions.flatMap(({ name, path, memoryDir, prompt }) => {
    const file = pathIn(agent.configDir, 'agent-memory', name, INDEX_NAME);
    // A project's subagent may just have the same name as the subagent that made the store.
    const isUsers = isInside(agent.configDir, path);
    if (memoryDir || !fleet.files.stat(file)?.size || prompt.includes('agent-memory')) return [];
    return {
      severity: isUsers ? 'warning' : 'info',
      file,
      message: `The subagent ${name} does not get this store, since its definition has no "memory:".`,
      fix: `${isUsers ? 'Set' : "If the store is this subagent's, set"} "memory: user" in ${showPath(fleet, path)}.`,
    };
  });
}
