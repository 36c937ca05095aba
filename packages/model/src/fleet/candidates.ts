import { dirname, join, sep } from 'node:path';
import { type DirEntry, isFile, MemfleetError, pathIn, portablePath } from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import { hasSessions } from '../transcripts/index.ts';
import type { Workspace } from './types.ts';

const MAX_DEPTH = 8;
const NEVER_AGENTS = /^(?:\.(?!agents$).*|node_modules|vendor|dist|target|venv|__pycache__)$/;
const TEMPLATE =
  /^(?:[_.]*|.*[-_.])(?:templates?|skeleton|boilerplate)_*$|^_*(?:examples?|samples|fixtures)_*$|\{\{/i;
const PERSONA_FILE = /^(?:soul|identity|persona|personality|character)\.md$/i;

export const NO_SIGN = 'it has no sign of an agent';

interface CandidateDir {
  dir: string;
  isAgent: boolean;
  reason: string;
  mayBeConfigDir: boolean;
}

/** Every directory below the root that has instructions of its own, and whether it looks like an agent's. */
export function findCandidates(workspace: Workspace): CandidateDir[] {
  return dirsWithClientFiles(workspace).flatMap((dir) => {
    const entries = entriesOf(workspace, dir);
    const has = (name: string) => hasEntry(workspace, dir, entries, name);
    return has('CLAUDE.md') || isFile(workspace.files, pathIn(dir, '.claude', 'CLAUDE.md'))
      ? { dir, mayBeConfigDir: has('CLAUDE.md') && has('settings.json'), ...judge(workspace, dir, entries) }
      : [];
  });
}

/** Every directory below the root that has a CLAUDE.md or a `.claude`. */
export function dirsWithClientFiles(workspace: Workspace): string[] {
  const found: string[] = [];
  const onlyAgents = holdsProjects(workspace);
  const walk = (dir: string, depth: number) => {
    const entries = entriesOf(workspace, dir);
    const has = (name: string) => hasEntry(workspace, dir, entries, name);
    if (depth > 0 && (has('CLAUDE.md') || has('.claude'))) found.push(dir);
    // Listing it now answers later look-ups of absent files without a system call each.
    if (has('.claude')) entriesOf(workspace, pathIn(dir, '.claude'));
    if (depth === MAX_DEPTH) return;
    // An agent may be a repo of its own, but the repos that it has cloned are not part of the fleet.
    if (depth > 0 && has('.git')) return;
    for (const { name, kind } of entries) {
      if (depth === 0 && onlyAgents && !/^\.?agents$/.test(name)) continue;
      if (kind === 'dir' && !NEVER_AGENTS.test(name)) walk(pathIn(dir, name), depth + 1);
    }
  };
  walk(workspace.root, 0);
  return found;
}

/**
 * Whether the root is the home or a whole disk, with no config or git to make it a fleet. Its folders are then separate
 * projects, and too many to search.
 */
const holdsProjects = ({ root, files, environment, configFile }: Workspace) =>
  (root === files.realPath(environment.home) || root === dirname(root)) &&
  !configFile &&
  !gitRootOf(files, root);

/** On a disk that ignores case, `claude.md` counts as `CLAUDE.md`, as it does for the client. */
const hasEntry = (workspace: Workspace, dir: string, entries: DirEntry[], name: string) =>
  entries.some(
    (entry) =>
      entry.name === name ||
      (entry.name.length === name.length &&
        entry.name.toLowerCase() === name.toLowerCase() &&
        workspace.files.stat(pathIn(dir, name))),
  );

/** Skips a directory that cannot be listed, such as a database's volume, unless it is the root, `agents` or an agent's. */
function entriesOf({ files, root }: Workspace, dir: string): DirEntry[] {
  try {
    return files.list(dir);
  } catch (error) {
    const mustBeRead = dir === root || dir.split(sep).slice(-2).includes('agents');
    if (error instanceof MemfleetError && !mustBeRead) return [];
    throw error;
  }
}

function judge(
  workspace: Workspace,
  dir: string,
  entries: DirEntry[],
): Pick<CandidateDir, 'isAgent' | 'reason'> {
  const segments = portablePath(workspace.root, dir).split('/');
  const yes = (reason: string) => ({ isAgent: true, reason });
  const no = (reason: string) => ({ isAgent: false, reason });
  const agentsAt = segments.findLastIndex(
    (name, index) => /^\.?agents$/.test(name) && index < segments.length - 1,
  );

  if (segments.some((name) => TEMPLATE.test(name))) return no('it looks like a template');
  const isClone = entries.some(({ name }) => name === '.git');
  const isDirectlyInAgents = agentsAt !== -1 && agentsAt === segments.length - 2;
  if (isClone && !isDirectlyInAgents) return no('it is another repo');
  if (agentsAt !== -1 && !hasInstructionsAbove(workspace, segments, agentsAt))
    return yes('it is under agents/');
  if (
    ['settings.json', 'settings.local.json'].some((name) =>
      isFile(workspace.files, pathIn(dir, '.claude', name)),
    )
  ) {
    return yes('it has its own settings');
  }
  if (entries.some(({ name }) => PERSONA_FILE.test(name))) return yes('it has persona files');
  if (hasSessions(workspace.files, { configDir: workspace.environment.configDir, dir }))
    return yes('sessions were started there');
  return no(NO_SIGN);
}

/** `agents/a/src/CLAUDE.md` is part of agent a, not an agent of its own, unless it shows another sign. */
function hasInstructionsAbove({ files, root }: Workspace, segments: string[], agentsAt: number): boolean {
  const between = segments
    .slice(agentsAt + 1, -1)
    .map((_, index) => join(root, ...segments.slice(0, agentsAt + 2 + index)));
  return between.some((dir) => {
    const hasInstructions =
      isFile(files, join(dir, 'CLAUDE.md')) || isFile(files, pathIn(dir, '.claude', 'CLAUDE.md'));
    const looksLikeAgentDir = files
      .list(dir)
      .some(({ name }) => PERSONA_FILE.test(name) || name === '.claude');
    return hasInstructions && looksLikeAgentDir;
  });
}
