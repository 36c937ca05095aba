import { basename } from 'node:path';
import { isFile, isInside, memoize } from '@memfleet/base/files';
import { isTracked, privateAmong } from '@memfleet/base/git';
import { contextOf, type Fleet, importChain } from '@memfleet/model';
import { isMemoryFile, surveyImports } from '@memfleet/pointers';
import { whyNotCommitted } from '@memfleet/slim';

export type Privacy = 'memory' | 'private' | undefined;

/** The client's own names for a person's files. They are personal even where nothing ignores or loads them. */
const PERSONAL_NAME = /^(?:CLAUDE\.local\.md|settings\.local\.json|\.claude\.json)$/i;

/**
 * Says whether a file's name and headings must stay off the page: it is memory, or `slim` would not copy it into a
 * committed file. Git is asked about all of `expected` at once.
 */
export function privacyIn(fleet: Fleet, expected: string[]): (path: string) => Privacy {
  const { files, root, agents, configFile } = fleet;
  const contexts = agents.map((agent) => contextOf(fleet, agent));
  privateAmong(
    fleet,
    expected.map((path) => files.realPath(path)).filter((path) => path !== root && isInside(root, path)),
  );
  const stores = contexts.flatMap(({ memory, definitions }) =>
    [memory.dir, ...definitions.flatMap(({ memoryDir }) => memoryDir ?? [])].map((dir) =>
      files.realPath(dir),
    ),
  );
  const memories = new Set(
    surveyImports(fleet, {}).flatMap(({ path, kind }) => (kind === 'memory' ? path : [])),
  );
  const instructions = contexts.flatMap((context) => context.instructions);
  // As for `slim`: where a project commits its instructions or subagents, a file that git does not track may be private.
  const commits = [...instructions, ...contexts.flatMap(({ definitions }) => definitions)].some(
    ({ path }) => isInside(root, path) && isTracked(fleet, path),
  );
  const isShared = (path: string) =>
    isFile(files, path)
      ? !commits || path === configFile || [path, files.realPath(path)].every((one) => isTracked(fleet, one))
      : // Transcripts also name deleted files. Only git can tell that such a file was committed.
        isTracked(fleet, path) || instructions.some((file) => file.path === path);

  const ofFile = memoize((path: string): Privacy => {
    const real = files.realPath(path);
    const isMemory = memories.has(real) || stores.some((dir) => isInside(dir, real));
    if (isMemory || (isInside(root, path) && isMemoryFile(fleet, path))) return 'memory';
    const isPublic =
      root !== files.realPath(fleet.environment.home) &&
      isInside(root, path) &&
      !PERSONAL_NAME.test(basename(path)) &&
      !agents.some(({ configDir }) => isInside(configDir, path)) &&
      !whyNotCommitted(fleet, path) &&
      isShared(path);
    return isPublic ? undefined : 'private';
  });

  return memoize((path: string) => {
    const importers = instructions.filter((file) => file.path === path).flatMap(importChain);
    return [path, ...importers.map((file) => file.path)].map(ofFile).find(Boolean);
  });
}
