import { isAbsolute, join, resolve } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import {
  type FileView,
  fingerprint,
  isInside,
  listBelow,
  portablePath,
  readExactText,
} from '@memfleet/files';
import { outline, type Passage } from '@memfleet/markdown';
import { assertStoreWithinLimits, parsing } from '@memfleet/model';

/** What has one owner, or several: a file with its index entries, or an entry that links to no file. */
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
  /** The files in the store that it links to. The first is the one that it belongs to. */
  links: { written: string; file: string }[];
  dangling: string[];
}

export interface Store {
  dir: string;
  indexText: string;
  passages: Passage[];
  memories: Memory[];
  /** Links, sockets and the like, which are neither moved nor copied. */
  unmovable: string[];
}

/** The client's locks, memfleet's ledger, and the `.git` of a store that is kept in version control. */
const HOUSEKEEPING = /^(?:\.git(?:ignore|attributes)?|\.DS_Store|\.memfleet.*|\..*lock)$/;
const HAS_LINK = /\]\(|\[\[/;
const STRUCTURE = new Set(['heading', 'table-head', 'comment', 'divider']);

export function readStore(files: FileView, dir: string): Store {
  const found = listBelow(files, dir, (name) => name !== '.git').filter(
    ({ name }) => name !== INDEX_NAME && !HOUSEKEEPING.test(name),
  );
  const byFile = new Map<string, Memory>();
  for (const { name, kind } of found) {
    if (kind === 'file') byFile.set(name, { id: name, file: name, entries: [], isIndexed: false });
  }

  assertStoreWithinLimits(files, dir, [...byFile.keys()]);

  const indexPath = join(dir, INDEX_NAME);
  const indexText = readExactText(files, indexPath) ?? '';
  const passages = parsing(indexPath, () => outlineIndex(indexText));
  const labels = new Set(passages.map(({ parent }) => parent));
  const memories = new Map<string, Memory>();
  for (const passage of passages) {
    // A heading with nothing under it may be the whole note.
    const isBareHeading = passage.kind === 'heading' && passage !== passages[0] && passage.links.length > 0;
    if (labels.has(passage) || (STRUCTURE.has(passage.kind) && !isBareHeading)) continue;
    const entry = entryOf(indexText, passage, dir, byFile);
    const owner = byFile.get(entry.links[0]?.file ?? '');
    const id =
      owner?.id ?? `${INDEX_NAME}#${fingerprint(`${passage.parent?.text}\n${entry.text}`).slice(0, 10)}`;
    const memory = memories.get(id) ?? owner ?? { id, file: undefined, entries: [], isIndexed: true };
    memories.set(id, memory).get(id)?.entries.push(entry);
    for (const { file } of entry.links) (byFile.get(file) as Memory).isIndexed = true;
  }

  const unmovable = found.filter(({ kind }) => kind !== 'file').map(({ name }) => name);
  return {
    dir,
    indexText,
    passages,
    memories: [...new Set([...memories.values(), ...byFile.values()])],
    unmovable,
  };
}

function outlineIndex(text: string): Passage[] {
  return outline(text, {
    isLabel: (own, subItems) =>
      !HAS_LINK.test(own) && subItems.length > 1 && subItems.every((item) => HAS_LINK.test(item)),
    isLineList: (lines) =>
      lines.length > 1 &&
      (lines.every((line) => HAS_LINK.test(line)) || lines.every((line) => /^\s*[•·‣◦▪–—]/.test(line))),
  });
}

function entryOf(indexText: string, passage: Passage, dir: string, byFile: Map<string, Memory>): Entry {
  const text = indexText.slice(passage.start, passage.end);
  const matches = (pattern: RegExp) =>
    passage.kind === 'code' ? [] : [...text.matchAll(pattern)].map((match) => match[1] as string);
  const inStore = (written: string) => {
    const names = [written, written.replace(/#.*/, ''), decoded(written.replace(/#.*/, ''))];
    const paths = names.map((name) => resolve(dir, name)).filter((path) => isInside(dir, path));
    return paths.map((path) => portablePath(dir, path)).find((name) => byFile.has(name));
  };

  // CommonMark sees no link in `[a](my notes.md)`, but an agent does.
  const explicit = [...new Set([...passage.links, ...matches(/\]\(([^()<>"\n]+ [^()<>"\n]+\.md)\)/g)])];
  const isLocal = (target: string) => target !== '' && !/^(?:[a-z][a-z0-9+.-]*:|#)/i.test(target);
  const dangling = explicit.filter(
    (target) => isLocal(target) && !isAbsolute(target) && !target.startsWith('..') && !inStore(target),
  );
  // An entry with a dead link is about that file, not about another that it mentions.
  const mentions =
    dangling.length > 0
      ? []
      : [...matches(/\[\[([^[\]|\n]{1,200})/g), ...matches(/(?<![\w./-])([\w./-]{1,200}\.md)\b/g)];
  const links = [...explicit.filter(isLocal), ...mentions].flatMap((written) => {
    const file = inStore(written) ?? (mentions.includes(written) ? inStore(`${written}.md`) : undefined);
    return file ? [{ written, file }] : [];
  });
  return { passage, text, links, dangling };
}

function decoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
