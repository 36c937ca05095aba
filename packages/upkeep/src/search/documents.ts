import { INDEX_NAME } from '@memfleet/client';
import { assertWithin, type FileView, groupBy, memoize, readText } from '@memfleet/files';
import { bodyStart } from '@memfleet/markdown';
import {
  entriesInStore,
  headingsOver,
  holdsFoldedEntries,
  isNote,
  type Located,
  memoriesIn,
  pathInStore,
  readIndexFile,
  resolverFor,
  unindexedMemory,
} from '@memfleet/store';
import { isMemory } from '../stores.ts';

/** The words of one memory. */
export interface SearchDocument {
  title: string;
  body: string;
  headings: string;
  /** It lacks its entries if those are plain lines, which `collectionAt` does not parse. */
  located: Located;
}

export interface Collection {
  documents: SearchDocument[];
  /** Parses the entries of these documents, and returns a look-up of their complete memories. */
  locator(some: SearchDocument[]): (document: SearchDocument) => Located;
}

interface Line {
  file: string;
  text: string;
  heading: string;
}

/** A heading, or a bullet of one line that starts with a link to a note. */
const LINE = /^#+ (.*)|^- \[[^\]\n]*\]\((\w[^\s()%/]*\.md)\).*\r?\n(?![ \t]+\S)/gm;

/**
 * Reads a store for searching. Parsing ten thousand entries would take half the search's time, so a plain index line is
 * parsed only if its note is a hit.
 */
export function collectionAt(files: FileView, dir: string): Collection {
  const names = entriesInStore(files, dir).flatMap(({ name, kind }) => (kind === 'file' ? name : []));
  let chars = 0;
  const notes = new Map(
    names.filter(isNote).map((name) => {
      const path = pathInStore(dir, name);
      const text = files.skim?.(path) ?? readText(files, path) ?? '';
      chars += text.length;
      assertWithin('storeBytes', chars, dir);
      return [name, text];
    }),
  );
  const keeping = (indexText: string, keeps: (line: Line) => boolean) => {
    let heading = '';
    return indexText.replace(LINE, (text, title?: string, file?: string) => {
      heading = title ?? heading;
      return file && notes.has(file) && !keeps({ file, text, heading }) ? '' : text;
    });
  };
  const lines: (Line & { indexName: string })[] = [];
  const store = { files, dir, resolve: resolverFor(files, dir, names) };
  const withoutLines = (indexText: string, indexName: string) =>
    keeping(indexText, (line) => {
      lines.push({ ...line, indexName });
      return false;
    });
  const read = (name: string) => readIndexFile({ ...store, abridge: withoutLines }, name);
  const index = read(INDEX_NAME);
  const folds = [...notes]
    .filter(([name, text]) => holdsFoldedEntries(name, text))
    .map(([name]) => read(name));
  const memories = memoriesIn(
    { ...index, memories: [...index.memories, ...names.map(unindexedMemory)] },
    folds,
  ).filter(isMemory);
  const linesFor = groupBy<(typeof lines)[number], string | undefined>(lines, ({ file }) => file);

  return {
    documents: memories.map((located) =>
      documentOf(located, linesFor.get(located.memory.file) ?? [], notes.get(located.memory.id)),
    ),
    locator(some) {
      const wanted = new Set(some.map(({ located }) => located.memory.file));
      const abridge = (indexText: string) => keeping(indexText, ({ file }) => wanted.has(file));
      const pageOf = memoize((indexName: string) => readIndexFile({ ...store, abridge }, indexName));
      return ({ located }) => {
        const [line] = linesFor.get(located.memory.file) ?? [];
        const memory = line && pageOf(line.indexName).memories.find(({ file }) => file === line.file);
        return memory ? { store: pageOf(line.indexName), memory } : located;
      };
    },
  };
}

function documentOf(located: Located, lines: Line[], written = ''): SearchDocument {
  const { store, memory } = located;
  const { file, entries } = memory;
  const start = bodyStart(written);
  const named =
    written
      .slice(0, start)
      .match(/(?<=\n(?:name|description):).*/g)
      ?.join('') ?? '';
  const passages = entries.map(({ passage }) => passage);
  const own = [lines[0] ? '' : file, ...[...lines, ...passages].map(({ text }) => text.trimEnd())];
  return {
    title: own.join('\n') + named,
    body: written.slice(start),
    headings:
      lines[0]?.heading ??
      passages.flatMap((one) => headingsOver(store, one).map(({ text }) => text)).join('\n'),
    located,
  };
}
