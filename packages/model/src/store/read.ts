import { join } from 'node:path';
import { type FileView, fingerprint, memoize, readExactText, unique } from '@memfleet/base/files';
import { ancestorsOf, outline, type Passage, parsing } from '@memfleet/base/markdown';
import { INDEX_NAME } from '../claude-code/index.ts';
import { isLead, type LeadOptions, withLeads } from './leads.ts';
import { hasLink, isDefinition, isLocal, type Link, linksIn } from './links.ts';
import { listStore } from './listing.ts';
import { noteIn, type TopicNote } from './notes.ts';
import { withoutPin } from './pin.ts';
import { isAnchored, type Resolver, resolverFor } from './resolve.ts';

/** One memory: a file with its index entries, or an entry that links to no file. */
export interface Memory {
  /** The file's path in the store, or `MEMORY.md#<hash of the entry>`. */
  id: string;
  file: string | undefined;
  entries: Entry[];
  /** The index links to its file, though perhaps only from another memory's entry. */
  isIndexed: boolean;
}

export interface Entry {
  passage: Passage;
  /** As written. */
  text: string;
  /** The files in the store that it links to. It belongs to the first, unless it only refers to that. */
  files: string[];
  dangling: string[];
}

export interface Store {
  dir: string;
  /** The view that it was read from. */
  files: FileView;
  /** `MEMORY.md`, or a file beside it that holds folded entries. */
  indexName: string;
  indexText: string;
  passages: Passage[];
  memories: Memory[];
  /**
   * Memories whose files are links or sockets, or have names that are not UTF-8. Neither they nor their index lines are
   * moved.
   */
  unmovable: Memory[];
  resolve: Resolver;
  /** Leaves lines out before they are parsed. Such a store is only for reading. */
  abridge?(indexText: string, indexName: string): string;
}

const STRUCTURE = new Set(['heading', 'table-head', 'comment', 'divider']);

export const startsWithLink = ({ text }: Entry): boolean =>
  /^[\s*_|#+\d.)-]*(?:\[(?![ x]\] )|`?\S+\.md\b)/.test(text);

export function readStore(files: FileView, dir: string): Store {
  const listing = listStore(files, dir);
  const names = [...listing.names, ...listing.unmovable];
  const resolve = resolverFor(files, dir, names);
  const byFile = new Map(names.map((name): [string, Memory] => [name, unindexedMemory(name)]));
  const index = readIndexFile({ files, dir, resolve }, INDEX_NAME, (file) => byFile.get(file) as Memory);

  const unmovable = new Set(listing.unmovable.map((name) => byFile.get(name) as Memory));
  const all = unique([...index.memories, ...byFile.values()]);
  return { ...index, memories: all.filter((memory) => !unmovable.has(memory)), unmovable: [...unmovable] };
}

export const unindexedMemory = (file: string): Memory => ({ id: file, file, entries: [], isIndexed: false });

/** Reads an index or a fold. The result has only the memories with an entry in that file. */
export function readIndexFile(
  { files, dir, resolve, abridge }: Pick<Store, 'files' | 'dir' | 'resolve' | 'abridge'>,
  indexName: string,
  memoryOf: (file: string) => Memory = memoize(unindexedMemory),
): Store {
  const indexPath = join(dir, indexName);
  const written = readExactText(files, indexPath) ?? '';
  const indexText = abridge?.(written, indexName) ?? written;
  const passages = parsing(indexPath, () => outlineIndex(indexText));
  const labels = new Set(passages.map(({ parent }) => parent));
  const memories = new Map<string, Memory>();
  const entries = passages.flatMap((passage) => {
    // A heading with nothing under it may be the whole note.
    const isBareHeading = passage.kind === 'heading' && passage !== passages[0] && passage.links.length > 0;
    const isEntry = !labels.has(passage) && (!STRUCTURE.has(passage.kind) || isBareHeading);
    return isEntry ? entryOf(indexText, passage, resolve) : [];
  });
  // Where a file has an entry that starts with it, another line that only refers to the file is a memory of its own.
  const introduced = new Set(
    entries.flatMap((one) => (startsWithLink(one) && !isDefinition(one.text) ? one.files[0] : [])),
  );
  for (const entry of entries) {
    const [file] = startsWithLink(entry) || !introduced.has(entry.files[0]) ? entry.files : [];
    const owner = file === undefined ? undefined : memoryOf(file);
    const id = owner?.id ?? idAmong(memories, entry);
    const memory = memories.get(id) ?? owner ?? { id, file: undefined, entries: [], isIndexed: true };
    memories.set(id, memory).get(id)?.entries.push(entry);
    for (const file of entry.files) memoryOf(file).isIndexed = true;
  }
  return {
    dir,
    files,
    indexName,
    indexText,
    passages,
    memories: [...memories.values()],
    unmovable: [],
    resolve,
    abridge,
  };
}

export const noteOf = ({ files, dir }: Store, { file }: Memory): TopicNote | undefined =>
  noteIn(files, dir, file);

/** The other files of the store that a memory links to, from its entries or from its own text. */
export function filesLinkedFrom(store: Store, memory: Memory): string[] {
  const fromNote = noteOf(store, memory)?.links.flatMap(
    (link) => store.resolve(link, memory.file)?.file ?? [],
  );
  return unique([...(fromNote ?? []), ...memory.entries.flatMap(({ files }) => files)]).filter(
    (file) => file !== memory.file,
  );
}

export function outlineIndex(text: string, options?: LeadOptions): Passage[] {
  const passages = outline(text, {
    isLabel: (own, subItems) => !hasLink(own) && subItems.length > 1 && subItems.every(hasLink),
    isLineList: (lines) =>
      lines.length > 1 && (lines.every(hasLink) || lines.every((line) => /^\s*[•·‣◦▪–—]/.test(line))),
  });
  return withLeads(text, passages, options);
}

/** Whether a link is a relative path inside the store. Only such links are reported as dangling. */
export const pointsIntoStore = (link: Link): boolean =>
  link.kind === 'path' && isLocal(link) && !isAnchored(link) && !link.target.startsWith('..');

function entryOf(indexText: string, passage: Passage, resolve: Resolver): Entry {
  const text = indexText.slice(passage.start, passage.end);
  const written = passage.kind === 'code' ? [] : linksIn(text);
  // `[x][label]` has its target elsewhere in the index.
  const byLabel = written.some(({ kind }) => kind === 'path')
    ? []
    : passage.links.map((target): Link => ({ kind: 'path', target, start: 0, end: 0 }));
  const links = [...byLabel, ...written].map((link) => ({ link, file: resolve(link)?.file }));
  const dangling = links
    .filter(({ link, file }) => !file && pointsIntoStore(link))
    .map(({ link }) => link.target);
  // An entry with a dead link is about that file, not about another that it mentions.
  const own = links.filter(({ link }) => link.kind === 'path' || dangling.length === 0);
  return { passage, text, files: unique(own.flatMap(({ file }) => file ?? [])), dangling: unique(dangling) };
}

/** The same words under another lead-in of one section are another memory. */
function idAmong(earlier: Map<string, Memory>, entry: Entry): string {
  const [id, { parent }] = [idOfEntry(entry), entry.passage];
  const namesake = earlier.get(id)?.entries[0]?.passage;
  return namesake && namesake.parent?.text !== parent?.text
    ? idOfEntry(entry, `${parent?.text}\n${entry.text}`)
    : id;
}

/** The id of a memory that is only this entry. With `text`, its id when it had that wording. Lead-ins are no part of it. */
export function idOfEntry(entry: Entry, text = entry.text): string {
  const parent = ancestorsOf(entry.passage).findLast((above) => !isLead(above));
  return `${INDEX_NAME}#${fingerprint(`${parent?.text}\n${withoutPin(text)}`).slice(0, 10)}`;
}

/** The memories in `own` that have no file, and that `other` lacks. A line that is corrected gets another id. */
export function linesOnlyIn(own: Memory[], other: Memory[]): { id: string; wording: string }[] {
  const ids = new Set(other.map(({ id }) => id));
  return own.flatMap(({ id, file, entries }) =>
    file || ids.has(id) ? [] : { id, wording: entries.map(({ text }) => text).join('\n') },
  );
}
