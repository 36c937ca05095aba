import { basename, dirname, join, resolve } from 'node:path';
import { assertWithin, isInside, selfAndAncestors, unique } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { ANY_DEPTH, CLIENTS, type ClientView, Walk } from '@memfleet/model/clients';

const PROSE = /\.(?:md|mdx|mdc|markdown|txt)$/i;
const AT_WORD = /@([\p{L}\p{N}_./-]*[\p{L}\p{N}])/gu;
const NOT_INSTRUCTIONS = ['node_modules', 'worktrees', '.git', '.system'];

export const isProse = (path: string): boolean => PROSE.test(path);

/**
 * The files to copy for a probe: those in the view, and Markdown that the client might load although the model does not
 * expect it. That is Markdown on the way to the launch dir or in any client's folder, and its `@` mentions.
 */
export function decidingFiles(fleet: Fleet, view: ClientView): string[] {
  const walk = new Walk(fleet, view.client, view.launchDir);
  const { home, dirs } = walk;
  const foldersOf = (scope: 'user' | 'project') =>
    unique(CLIENTS.flatMap(({ skillFolders }) => skillFolders[scope]));
  const below = (dir: string) =>
    walk.filesBelow(dir, ANY_DEPTH, ({ name }) => !NOT_INSTRUCTIONS.includes(name));
  const isSkill = (path: string) => basename(path) === 'SKILL.md';
  const above = selfAndAncestors(dirs[0] ?? view.launchDir).slice(1);
  const nearby = [
    ...above.flatMap((dir) =>
      walk.filesIn(
        dir,
        CLIENTS.flatMap(({ rootFiles }) => rootFiles),
      ),
    ),
    ...foldersOf('user').flatMap((folder) => [
      ...walk.filesBelow(join(home, dirname(folder)), 0),
      ...below(join(home, folder)).filter(isSkill),
    ]),
    ...dirs.flatMap((dir) => [
      ...walk.filesBelow(dir, 0),
      ...(dir === home ? [] : foldersOf('project')).flatMap((folder) =>
        below(join(dir, dirname(folder))).filter(
          (path) => isSkill(path) || !isInside(join(dir, folder), path),
        ),
      ),
    ]),
  ];
  const named = [
    ...[...view.loaded, ...view.hidden, ...view.scoped, ...view.skills].map(({ path }) => path),
    ...view.subagents.flatMap(({ path }) => path ?? []),
    ...view.unfollowed.map(({ target }) => target),
    ...view.passedOver.map(({ file }) => file),
  ];
  const found = new Set([...named, ...nearby.filter(isProse)]);
  for (const path of found) {
    assertWithin('listed', found.size, view.launchDir);
    if (!isProse(path) || isSkill(path)) continue;
    for (const [, word = ''] of (walk.read(path) ?? '').matchAll(AT_WORD)) {
      const target = resolve(dirname(path), word);
      if (isInside(fleet.root, target) && walk.isFile(target)) found.add(target);
    }
  }
  return [...found];
}
