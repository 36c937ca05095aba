import { dirname, join, sep } from 'node:path';
import {
  assertWithin,
  type FileView,
  isInside,
  listBelow,
  memoize,
  memoizeWeakly,
  pathIn,
} from '@memfleet/base/files';
import { gitRootOf, projectDirOf } from '@memfleet/base/git';
import { switchValue } from '../claude-code/index.ts';
import { readsSource } from '../fleet/launch.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { loader, type TopFile } from './import-loader.ts';
import { clientPath, type Instruction, type InstructionScope } from './instruction.ts';
import type { Settings } from './settings.ts';

/** In the order in which they reach the model. */
export function instructionsOf(
  workspace: Workspace,
  agent: Agent,
  settings: Settings,
  throughPointers = false,
): Instruction[] {
  const { files } = workspace;
  // A worktree inside its main checkout has its own copy of each committed file.
  const checkout = gitRootOf(files, agent.dir) ?? agent.dir;
  const mainCheckout = projectDirOf(files, agent.dir);
  const isSecondCopy = ({ scope, path }: TopFile) =>
    scope === 'project' &&
    isInside(mainCheckout, checkout) &&
    isInside(mainCheckout, path) &&
    !isInside(checkout, path);

  const onTheWay = startsByConfigDir(workspace)(agent.configDir)
    .concat(startsDownTo(workspace)(agent.dir))
    .filter((start) => !isSecondCopy(start));
  const isRead = ({ scope }: TopFile) => scope === 'managed' || readsSource(agent, scope);
  const added = startsInAddedDirs(files, agent, settings);
  const starts = onTheWay.filter(isRead).concat(added);

  assertWithin('instructions', starts.length, agent.dir);

  const isAgentsMd = ({ kind, path }: TopFile) => kind === 'claude-md' && path.endsWith(`${sep}AGENTS.md`);
  const load = loader(workspace, agent, settings, throughPointers);
  if (!starts.some(isAgentsMd)) return starts.flatMap(load);

  const loaded = new Map(starts.filter((start) => !isAgentsMd(start)).map((start) => [start, load(start)]));
  const all = [...loaded.values()].flat();
  // A CLAUDE.local.md counts even where its source is not read, and an added dir's CLAUDE.md does not.
  const unread = onTheWay.filter((start) => start.scope === 'local' && !isRead(start)).flatMap(load);
  const hasClaudeMd = [...onTheWay.flatMap((start) => loaded.get(start) ?? []), ...unread].some(
    ({ kind, scope, skipped }) =>
      kind === 'claude-md' && (!skipped || skipped === 'repeat') && ['project', 'local'].includes(scope),
  );
  // The client reads AGENTS.md in a separate pass, with its own list of seen files, and then drops the paths that are
  // already loaded.
  const loadAfresh = loader(workspace, agent, settings, throughPointers);
  const loadedPaths = new Set(all.filter(({ skipped }) => !skipped).map(clientPath));
  const loadAgentsMd = (start: TopFile) =>
    loadAfresh(start).map(
      (file): Instruction =>
        !file.skipped && loadedPaths.has(file.path) ? { ...file, skipped: 'repeat' } : file,
    );
  return starts.flatMap((start) => {
    if (!isAgentsMd(start)) return loaded.get(start) ?? [];
    if (!hasClaudeMd && workspace.client.agentsMd) return loadAgentsMd(start);
    const realPath = files.realPath(start.path);
    const isImported = all.some((file) => file.realPath === realPath && !file.skipped);
    return isImported ? [] : [{ ...start, realPath, depth: 0, skipped: 'shadowed' }];
  });
}

const startsByConfigDir = memoizeWeakly(({ files, environment }: Workspace) =>
  memoize((configDir: string) => [
    ...fileAt(files, 'managed', environment.managedDir, 'CLAUDE.md'),
    ...fileAt(files, 'user', configDir, 'CLAUDE.md'),
    ...rulesIn(files, 'user', configDir),
  ]),
);

/** Agents share most of the directories above them. */
const startsDownTo = memoizeWeakly(({ files }: Workspace) => {
  const downTo: (dir: string) => TopFile[] = memoize((dir: string) => [
    ...(dirname(dir) === dir ? [] : downTo(dirname(dir))),
    ...startsIn(files, dir),
    ...fileAt(files, 'project', dir, 'AGENTS.md'),
    ...fileAt(files, 'project', dir, '.claude', 'AGENTS.md'),
  ]);
  return downTo;
});

const startsIn = (files: FileView, dir: string): TopFile[] => [
  ...fileAt(files, 'project', dir, 'CLAUDE.md'),
  ...fileAt(files, 'project', dir, '.claude', 'CLAUDE.md'),
  ...rulesIn(files, 'project', pathIn(dir, '.claude')),
  ...fileAt(files, 'local', dir, 'CLAUDE.local.md'),
];

function startsInAddedDirs(files: FileView, agent: Agent, settings: Settings): TopFile[] {
  if (
    !agent.launch?.addDirs ||
    !switchValue(settings.variable('CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD'))
  )
    return [];
  return agent.launch.addDirs
    .flatMap((dir) => startsIn(files, dir))
    .filter(({ scope }) => scope !== 'local' || readsSource(agent, 'local'));
}

function fileAt(files: FileView, scope: InstructionScope, dir: string, ...names: string[]): TopFile[] {
  const path = pathIn(dir, ...names);
  return files.stat(path) ? [{ path, kind: 'claude-md', scope }] : [];
}

const rulesIn = (files: FileView, scope: InstructionScope, dir: string): TopFile[] =>
  ruleFiles(files, pathIn(dir, 'rules')).map((path) => ({ path, kind: 'rule', scope }));

function ruleFiles(files: FileView, dir: string, seen = new Set<string>()): string[] {
  if (!files.stat(dir)) return [];
  const real = files.realPath(dir);
  if (seen.has(real)) return [];
  seen.add(real);
  return listBelow(files, dir).flatMap(({ name, kind }) => {
    const path = join(dir, name);
    if (kind === 'link' && files.stat(path)?.kind === 'dir') return ruleFiles(files, path, seen);
    return name.endsWith('.md') ? [path] : [];
  });
}
