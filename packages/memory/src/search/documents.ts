// Reads a store for ranking. Recall does this before each prompt, so it uses no Markdown parser, and each file's result
// can be cached separately.
import { posix } from 'node:path';
import { assertWithin, type FileView, memoize, readText } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { piecesOf } from '@memfleet/model/hook-script';
import {
  entriesInStore,
  holdsFoldedEntries,
  isNote,
  isUnsortedCopy,
  isUnsortedLine,
  leadsAmong,
  linksIn,
  pathInStore,
  resolverFor,
  SET_ASIDE_NAME,
} from '@memfleet/model/store';
import type { Words } from './rank.ts';
import { wordsIn } from './terms.ts';

/** An entry of an index or a fold. Its body has the words of the headings over it. */
interface Listed extends Words {
  text: string;
  headings?: string;
  /** Its lead-in and its table's head, a line each. */
  leads?: string;
  /** The first file that it links to. */
  file?: string;
}

/** What the ranking needs of one file: the entries of a list, or the words of a note. */
export type Digest = Listed[] | Words;

/** One memory. */
export interface SearchDocument extends Words {
  dir: string;
  /** Its topic file. */
  file: string | undefined;
  /** Its first entry, and the file that has that. */
  entry: Listed | undefined;
  list: string | undefined;
}

/** The index, and the Markdown files beside and below it. */
export const namesIn = (files: FileView, dir: string): string[] => [
  INDEX_NAME,
  ...entriesInStore(files, dir).flatMap(({ name, kind }) =>
    kind === 'file' && isNote(name) && !isUnsortedCopy(name) ? name : [],
  ),
];

export const textOf = (files: FileView, dir: string, name: string): string =>
  files.skim?.(pathInStore(dir, name)) ?? readText(files, pathInStore(dir, name)) ?? '';

/** The `name` or `description` in a note's frontmatter, without the wait for a YAML parser. */
export const fieldOf = (text: string, key: 'name' | 'description' | 'modified'): string =>
  FIELDS[key]
    .exec(text.slice(0, bodyStart(text)))?.[1]
    ?.trim()
    .replace(/^[>|][+-]?\s+|^["']|["']$/g, '') ?? '';

const FIELDS = {
  name: /^name:(.*)/m,
  description: /^description:(.*(?:\r?\n[ \t]+.*)*)/m,
  modified: /^\s*modified:(.*)/m,
};

export function digesterFor(files: FileView, dir: string, names: string[]): (name: string) => Digest {
  const known = memoize<void, Set<string>>(() => new Set(names));
  const resolver = memoize<void, ReturnType<typeof resolverFor>>(() => resolverFor(files, dir, names));
  const fileOf = (text: string) => {
    const plain = /^[-*+] \[[^\]\n]*\]\(([^\s()]+)\)/.exec(text)?.[1];
    if (plain && known().has(plain)) return plain;
    const links = /\.md|\[\[/i.test(text) ? linksIn(text) : [];
    // A dead link's target is kept, since its file may be written after this list is cached.
    const dead = links.find(({ kind }) => kind === 'path')?.target;
    return links.map((link) => resolver()(link)?.file).find(Boolean) ?? (dead && posix.normalize(dead));
  };
  let chars = 0;
  return (name) => {
    const text = textOf(files, dir, name);
    chars += text.length;
    assertWithin('storeBytes', chars, dir);
    if (name === INDEX_NAME || name === SET_ASIDE_NAME || holdsFoldedEntries(name, text))
      return entriesIn(text, fileOf);
    const title = `${fieldOf(text, 'name') || name.slice(0, -'.md'.length)} ${fieldOf(text, 'description')}`;
    return { title: wordsIn(title), body: wordsIn(text.slice(bodyStart(text))) };
  };
}

function entriesIn(list: string, fileOf: (text: string) => string | undefined): Listed[] {
  const pieces = piecesOf('', list);
  const title = pieces.filter(({ depth }) => depth === 1).length === 1 ? pieces[0] : undefined;
  const wordsOfHeadings = memoize(wordsIn);
  const leadAt = leadsAmong(pieces, { withStatements: true });
  return pieces.flatMap(({ text: whole, depth, context }, at) => {
    if (depth !== undefined || /\n\|[\s:|-]+$/.test(whole) || isUnsortedLine(whole)) return [];
    const headings =
      context.flatMap((above) => (above.depth && above !== title ? above.text : [])).join('\n') || undefined;
    const body = headings ? wordsOfHeadings(headings) : '';
    const tableHead = context.flatMap((above) =>
      above.depth === undefined ? above.text.split('\n', 1) : [],
    );
    const leads = [...(leadAt[at]?.leads ?? []), ...tableHead].join('\n') || undefined;
    const lines = whole.split('\n');
    // A label over several links, or lines with no bullet that Markdown would know, are several entries.
    const isSeveral =
      lines.length > 1 && lines.slice(1).every((line) => /\]\(|\[\[|^\s*[•·‣◦▪–—]/.test(line));
    return (isSeveral ? lines : [whole]).map((text) => ({
      text: text.trim(),
      headings,
      leads,
      file: fileOf(text),
      title: wordsIn(text.replace(/\]\([^\s()]*\.md\)/g, ']')),
      body,
    }));
  });
}

/** Joins each note with its entry. The index comes first, and what is set aside last, so a memory's first entry is its best. */
export function documentsOf(dir: string, digests: Map<string, Digest>): SearchDocument[] {
  const documents: SearchDocument[] = [];
  const listed = new Set<string | undefined>();
  const lists = [...digests.keys()].filter((name) => Array.isArray(digests.get(name)));
  for (const list of lists.sort((a, b) => Number(a === SET_ASIDE_NAME) - Number(b === SET_ASIDE_NAME)))
    for (const entry of digests.get(list) as Listed[]) {
      const { file = '', title, body } = entry;
      const note = listed.has(file) ? undefined : digests.get(file);
      if (Array.isArray(note)) continue;
      if (note) listed.add(file);
      documents.push(
        note
          ? { dir, file, entry, list, title: title + note.title, body: body + note.body }
          : { dir, file: undefined, entry, list, title, body },
      );
    }
  for (const [file, note] of digests)
    if (!Array.isArray(note) && !listed.has(file))
      documents.push({ dir, file, entry: undefined, list: undefined, title: note.title, body: note.body });
  return documents;
}

export function documentsAt(files: FileView, dir: string): SearchDocument[] {
  const names = namesIn(files, dir);
  const digestOf = digesterFor(files, dir, names);
  return documentsOf(dir, new Map(names.map((name) => [name, digestOf(name)])));
}
