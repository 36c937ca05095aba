import { posix, resolve } from 'node:path';
import { encodingProblem, type FileView, memoize, plural, readText } from '@memfleet/base/files';
import type { Draft } from '@memfleet/history/plan';
import type { Fleet, FleetStore } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  isAnchored,
  isLocal,
  isNote,
  isUnsortedCopy,
  type Link,
  linksIn,
  listStore,
  openStore,
  pathFrom,
  pathInStore,
  relinked,
  resolverFor,
} from '@memfleet/model/store';

/** Such a link was to an earlier version, and not to the file that has its name now. */
const OLD_VERSION = /(?:^|\/)[._]?(?:archived?|old|obsolete|deprecated|backups?)\//i;

/** Whether a link leads to nothing. Agents also link to the repo's files, by their path from where they work. */
export function isDead(
  { root }: Fleet,
  files: FileView,
  { dir, agents }: FleetStore,
  target: string,
): boolean {
  const path = target.replace(/#.*|:\d+$/, '');
  return ![dir, root, ...agents.map((agent) => agent.dir)].some((base) => files.stat(resolve(base, path)));
}

/**
 * Finds the file that a dead link meant: the only one in the store with that name, as its file name or in its
 * frontmatter.
 */
export function movedFileFinder(fleet: Fleet, files: FileView, store: FleetStore) {
  const { names, unmovable } = listStore(files, store.dir);
  const all = resolverFor(files, store.dir, [...names, ...unmovable]);
  const own = resolverFor(
    files,
    store.dir,
    names.filter((name) => !isUnsortedCopy(name)),
  );
  const byName = memoize((target: string) => own({ kind: 'wiki', target, start: 0, end: 0 })?.file);
  return (link: Link, from = ''): string | undefined => {
    const isInStore = link.kind === 'path' && isLocal(link) && !isAnchored(link);
    if (!isInStore || posix.join(posix.dirname(from), link.target).startsWith('..') || all(link, from))
      return undefined;
    const name = posix.basename(link.target.replace(/#.*/, '')).replaceAll('%20', ' ');
    return name !== INDEX_NAME && !OLD_VERSION.test(link.target) && isDead(fleet, files, store, link.target)
      ? byName(name)
      : undefined;
  };
}

/** Edits the links of the index and of every note. Returns how many changed. */
export function relinkStore(
  draft: Draft,
  dir: string,
  fileFor: (link: Link, from: string) => string | undefined,
): number {
  let count = 0;
  for (const from of [INDEX_NAME, ...listStore(draft.files, dir).names.filter(isNote)]) {
    const path = pathInStore(dir, from);
    const bytes = draft.files.read(path);
    if (!bytes || encodingProblem(bytes) || isUnsortedCopy(from)) continue;
    const text = readText(draft.files, path) ?? '';
    const edited = relinked(text, linksIn(text, { mentions: from === INDEX_NAME }), (link) => {
      const file = fileFor(link, from);
      if (file) count++;
      return file && pathFrom(from, file);
    });
    if (edited === text) continue;
    openStore(draft, dir);
    draft.write(path, edited, { mtimeMs: from === INDEX_NAME ? undefined : draft.files.stat(path)?.mtimeMs });
  }
  return count;
}

export function repairLinks(draft: Draft, fleet: Fleet, store: FleetStore): number {
  const count = relinkStore(draft, store.dir, movedFileFinder(fleet, draft.files, store));
  if (count > 0)
    draft.say(`Repair ${plural(count, 'link')} of ${store.name} whose file has moved.`, {
      gives: [store.dir],
      drops: [store.dir],
    });
  return count;
}
