import { join } from 'node:path';
import { isInside, listBelow, memoizeWeakly, portablePath, uniqueBy } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import { contextOf, type Fleet, type Instruction, readDocument } from '@memfleet/model';

/** The repo's files that git does not ignore. */
export const treeOf = memoizeWeakly((fleet: Fleet): string[] => {
  const { files, root } = fleet;
  const listed = inertGit(fleet, root)('ls-files', '-z', '--cached', '--others', '--exclude-standard');
  const names =
    listed?.split('\0').filter(Boolean) ??
    listBelow(files, root, (name) => !['.git', 'node_modules'].includes(name)).map(({ name }) => name);
  return names.map((name) => join(root, name));
});

/** The files below a folder, from there. */
export const filesBelow = (fleet: Fleet, dir: string): string[] =>
  treeOf(fleet).flatMap((path) => (isInside(dir, path) ? portablePath(dir, path) : []));

export const inheritedFilesOf = (fleet: Fleet): Instruction[] =>
  uniqueBy(
    fleet.selected.flatMap((agent) => contextOf(fleet, agent).loadedInstructions),
    ({ realPath }) => realPath,
  );

export const textOf = (fleet: Fleet, path: string): string => readDocument(fleet, path)?.text ?? '';
