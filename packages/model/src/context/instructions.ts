import { join, sep } from 'node:path';
import { type FileView, isInside, listBelow, selfAndAncestors } from '@memfleet/files';
import { gitRootOf, projectDirOf } from '../fleet/git.ts';
import type { Agent, Place } from '../fleet/types.ts';
import { loader, type Start } from './import-loader.ts';
import { clientPath, type Instruction, type InstructionScope } from './instruction.ts';
import type { Settings } from './settings.ts';

/** In the order in which they reach the model. */
export function instructionsOf(
  place: Place,
  agent: Agent,
  settings: Settings,
  throughPointers = false,
): Instruction[] {
  const { files } = place;
  const at = (scope: InstructionScope, ...path: string[]): Start[] =>
    files.stat(join(...path)) ? [{ path: join(...path), kind: 'claude-md', scope }] : [];
  const rulesIn = (scope: InstructionScope, ...path: string[]): Start[] =>
    ruleFiles(files, join(...path, 'rules')).map((rule) => ({ path: rule, kind: 'rule', scope }));

  // A worktree inside its main checkout has its own copy of each committed file.
  const checkout = gitRootOf(files, agent.dir) ?? agent.dir;
  const mainCheckout = projectDirOf(files, agent.dir);
  const isSecondCopy = ({ scope, path }: Start) =>
    scope === 'project' &&
    isInside(mainCheckout, checkout) &&
    isInside(mainCheckout, path) &&
    !isInside(checkout, path);

  const starts = [
    ...at('managed', place.environment.managedDir, 'CLAUDE.md'),
    ...at('user', agent.configDir, 'CLAUDE.md'),
    ...rulesIn('user', agent.configDir),
    ...selfAndAncestors(agent.dir)
      .reverse()
      .flatMap((dir) => [
        ...at('project', dir, 'CLAUDE.md'),
        ...at('project', dir, '.claude', 'CLAUDE.md'),
        ...rulesIn('project', dir, '.claude'),
        ...at('local', dir, 'CLAUDE.local.md'),
        ...at('project', dir, 'AGENTS.md'),
        ...at('project', dir, '.claude', 'AGENTS.md'),
      ]),
  ].filter((start) => !isSecondCopy(start));

  const isAgentsMd = ({ kind, path }: Start) => kind === 'claude-md' && path.endsWith(`${sep}AGENTS.md`);
  const load = loader(place, agent, settings, throughPointers);
  const loaded = new Map(starts.filter((start) => !isAgentsMd(start)).map((start) => [start, load(start)]));
  const all = [...loaded.values()].flat();
  const hasClaudeMd = all.some(
    ({ kind, scope, skipped }) =>
      kind === 'claude-md' && (!skipped || skipped === 'repeat') && ['project', 'local'].includes(scope),
  );
  // AGENTS.md is read by a plugin, which starts afresh and then leaves out the paths that are loaded already.
  const loadAfresh = loader(place, agent, settings, throughPointers);
  const loadedPaths = new Set(all.filter(({ skipped }) => !skipped).map(clientPath));
  const loadAgentsMd = (start: Start) =>
    loadAfresh(start).map(
      (file): Instruction =>
        !file.skipped && loadedPaths.has(file.path) ? { ...file, skipped: 'repeat' } : file,
    );
  return starts.flatMap((start) => {
    if (!isAgentsMd(start)) return loaded.get(start) ?? [];
    if (!hasClaudeMd && place.client.agentsMd) return loadAgentsMd(start);
    const realPath = files.realPath(start.path);
    const isImported = all.some((file) => file.realPath === realPath && !file.skipped);
    return isImported ? [] : [{ ...start, realPath, depth: 0, skipped: 'shadowed' }];
  });
}

function ruleFiles(files: FileView, dir: string, seen = new Set<string>()): string[] {
  const real = files.realPath(dir);
  if (seen.has(real)) return [];
  seen.add(real);
  return listBelow(files, dir).flatMap(({ name, kind }) => {
    const path = join(dir, name);
    if (kind === 'link' && files.stat(path)?.kind === 'dir') return ruleFiles(files, path, seen);
    return name.endsWith('.md') ? [path] : [];
  });
}
