import { basename, dirname, join, parse } from 'node:path';
import { decode, type FileView, firstFreeName, groupBy, isInside, selfAndAncestors } from '@memfleet/files';
import type { Journal } from './journal.ts';
import { type Change, sameBytes } from './plan.ts';

/**
 * The journal as it reads now that a directory has moved and left a link behind, as `~/.claude` does when it joins
 * someone's dotfiles. A link counts only if what the apply wrote is found behind it.
 */
export function behindNewLinks(journal: Journal, root: string, disk: FileView): Journal {
  const linkAbove = (path: string) => selfAndAncestors(dirname(path)).find((dir) => disk.isLink(dir));
  const behind = (path: string) => join(disk.realPath(dirname(path)), basename(path));
  const entersRepo = ({ path }: Change) => isInside(root, behind(path)) && !isInside(root, path);
  const isFound = ({ path, after }: Change) => after && sameBytes(disk.read(path), after.bytes);
  const followed = new Set(
    [...groupBy(journal.changes, ({ path }) => linkAbove(path))]
      .filter(([link, own]) => link && own.some(isFound) && !own.some(entersRepo))
      .map(([link]) => link),
  );
  const follow = <Entry extends { path: string }>(entry: Entry) =>
    followed.has(linkAbove(entry.path)) ? { ...entry, path: behind(entry.path) } : entry;
  return { ...journal, changes: journal.changes.map(follow), newDirs: journal.newDirs.map(follow) };
}

/** The changes, with a new name for each moved memory whose old one another file has taken. Its index line follows. */
export function withFreeNames(
  changes: Change[],
  disk: FileView,
): { changes: Change[]; renamed: Map<string, string> } {
  const renamed = new Map<string, string>();
  const journaled = new Set(changes.map(({ path }) => path));
  for (const { path, before, after } of changes) {
    const isFree = (name: string) =>
      !disk.isLink(name) && (!disk.stat(name) || sameBytes(disk.read(name), before?.bytes));
    const { dir, name } = parse(path);
    if (after || isFree(path) || name === 'MEMORY' || disk.realPath(dir) !== dir) continue;
    if (!changes.some((copy) => sameBytes(copy.after?.bytes, before?.bytes))) continue;
    renamed.set(
      path,
      firstFreeName(path, (other) => !journaled.has(other) && isFree(other)),
    );
  }
  const relinked = (change: Change): Change => {
    const own = [...renamed].filter(([path]) => dirname(path) === dirname(change.path));
    if (!change.before || basename(change.path) !== 'MEMORY.md' || own.length === 0) return change;
    const text = own.reduce(
      (index, [from, to]) => index.replaceAll(`](${basename(from)})`, () => `](${basename(to)})`),
      decode(change.before.bytes),
    );
    return { ...change, before: { ...change.before, bytes: Buffer.from(text) } };
  };
  return {
    renamed,
    changes: changes.map((change) => ({
      ...relinked(change),
      path: renamed.get(change.path) ?? change.path,
    })),
  };
}

/** The stores of agents whose directories are gone. One that was only renamed still reads its store. */
export function storesOfMissingAgents(changes: Change[], disk: FileView): string[] {
  const storeIn = (state: Change['after']) =>
    state && /"autoMemoryDirectory":\s*"~?([^"]+)"/.exec(decode(state.bytes))?.[1];
  const stores = changes
    .filter(({ path }) => basename(path) === '.memfleet.json')
    .map(({ path }) => dirname(path));
  return changes.flatMap(({ path, before, after }) => {
    const isOrphaned = basename(dirname(path)) === '.claude' && !disk.stat(dirname(dirname(path)));
    const named = isOrphaned && storeIn(after) !== storeIn(before) ? storeIn(after) : undefined;
    return named ? stores.filter((store) => store.endsWith(join(named))) : [];
  });
}
