import { posix } from 'node:path';
import { encodingProblem } from '@memfleet/base/files';
import { type Link, linksIn, pathFrom, relinked } from './links.ts';
import { pathInStore } from './listing.ts';
import { noteIn } from './notes.ts';
import type { Store } from './read.ts';
import { isAnchored, looseName } from './resolve.ts';

/** The new name of a file of the store, or undefined if the file is not being moved. */
export type NameOf = (file: string) => string | undefined;

function withNewTargets(
  { resolve }: Store,
  text: string,
  links: Link[],
  from: string,
  nameOf: NameOf,
): string {
  const paths = new Map<Link, string>();
  for (const link of links.flatMap((written) => resolve(written, from) ?? [])) {
    const name = nameOf(link.file);
    if (!name || (name === link.file && !isAnchored(link))) continue;
    // A `[[link]]` to the name in a file's frontmatter holds wherever the file is.
    const isByFileName = looseName(posix.basename(link.target)) === looseName(posix.basename(link.file));
    if (link.kind !== 'wiki') paths.set(link, pathFrom(from, name));
    else if (isByFileName) paths.set(link, link.target.includes('/') ? name : posix.basename(name));
  }
  return relinked(text, [...paths.keys()], (link) => paths.get(link));
}

/** Text from the store's index, with its links changed to the files' new names. */
export const relinkEntries = (store: Store, text: string, nameOf: NameOf): string =>
  withNewTargets(store, text, linksIn(text), '', nameOf);

/** The bytes of one of the store's files, with its links changed to the files' new names. */
export function relinkFile(store: Store, file: string, nameOf: NameOf): Uint8Array | undefined {
  const bytes = store.files.read(pathInStore(store.dir, file));
  const note = bytes && !encodingProblem(bytes) ? noteIn(store.files, store.dir, file) : undefined;
  const text = note && withNewTargets(store, note.text, note.links, file, nameOf);
  return text === undefined || text === note?.text ? bytes : Buffer.from(text);
}
