import { posix } from 'node:path';
import { encodingProblem, firstFreeName, foldName } from '@memfleet/base/files';
import { type Link, linksIn, looseName, pathFrom, relinked } from '@memfleet/model/store';
import { isEntryList, linesOf, nameLinkedBy, withoutMarks } from './entries.ts';
import { type Contents, changedNames, type Sides, type StoreTree } from './tree.ts';

const foldersOf = (name: string): string[] =>
  name.includes('/') ? [posix.dirname(name), ...foldersOf(posix.dirname(name))] : [];

/** A free name for each of these files. `isTaken` reports names that exist on disk but in no tree. */
export function freeNames(
  names: string[],
  trees: Sides<StoreTree>,
  isTaken: (name: string) => boolean = () => false,
): Map<string, string> {
  if (names.length === 0) return new Map();
  const all = Object.values(trees).flatMap((tree) => [...tree.keys()]);
  const taken = new Set([...all, ...all.flatMap(foldersOf)].map(foldName));
  return new Map(
    names.map((name) => {
      const free = firstFreeName(name, (other) => !taken.has(foldName(other)) && !isTaken(other));
      taken.add(foldName(free));
      return [name, free];
    }),
  );
}

/** The files that one side has written whose names the other side uses for a folder. */
export function inTheWayOfFolders(base: StoreTree, own: StoreTree, other: StoreTree): string[] {
  const written = (tree: StoreTree) => changedNames(base, tree).filter((name) => tree.has(name));
  const folders = new Set(written(other).flatMap(foldersOf).map(foldName));
  return written(own).filter((name) => folders.has(foldName(name)));
}

/** Text of the file `from`, with its links to renamed files changed. */
export function withLinksFollowing(
  text: string,
  from: string,
  names: ReadonlyMap<string, string>,
  mentions = true,
): string {
  const pathOf = (link: Link) => {
    if (link.kind !== 'wiki') {
      const name = names.get(nameLinkedBy(link, from));
      return name && pathFrom(from, name);
    }
    const spell = (name: string) => (link.target.includes('/') ? name : posix.basename(name));
    const name = [...names].find(([old]) => looseName(spell(old)) === looseName(link.target))?.[1];
    return name && spell(name);
  };
  return relinked(text, linksIn(text, { mentions }), pathOf);
}

/** One side with some of its files renamed. The links in the lines that it has written follow them. */
export function withNames(
  tree: StoreTree,
  names: ReadonlyMap<string, string>,
  base: StoreTree,
  contents: Contents,
): StoreTree {
  if (names.size === 0) return tree;
  const renamed = new Map(tree);
  const written = changedNames(base, tree).filter((name) => tree.has(name));
  const old = new Set(
    changedNames(base, tree).flatMap((name) =>
      linesOf(contents.text(base.get(name))).map((line) => withoutMarks(line).trim()),
    ),
  );
  for (const name of written) {
    let id = tree.get(name) as string;
    if (/\.md$/i.test(name) && !encodingProblem(contents.bytes(id) as Uint8Array)) {
      const lines = linesOf(contents.text(id));
      const followed = linesOf(
        withLinksFollowing(lines.join(''), name, names, isEntryList(name, id, contents)),
      );
      id = contents.add(
        lines.map((line, at) => (old.has(withoutMarks(line).trim()) ? line : followed[at])).join(''),
      );
    }
    renamed.set(names.get(name) ?? name, id);
    // Under its old name, this side has left the file as it was.
    if (!names.has(name)) continue;
    if (base.has(name)) renamed.set(name, base.get(name) as string);
    else renamed.delete(name);
  }
  return renamed;
}
