import {
  excerpt,
  type FileView,
  groupBy,
  MemfleetError,
  memoize,
  unique,
  uniqueBy,
} from '@memfleet/base/files';
import { bodyStart, type Span } from '@memfleet/base/markdown';
import { findSecretsInEach } from '@memfleet/base/secrets';
import type { Fleet, FleetStore } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  contextOver,
  type Located,
  readIndexFile,
  resolverFor,
  SET_ASIDE_NAME,
  unindexedMemory,
} from '@memfleet/model/store';
import { describerFor, type MemoryInfo } from '../describe.ts';
import { chosenStores, foldersOf, type StoreChoice } from '../stores.ts';
import { documentsAt, namesIn, type SearchDocument, textOf } from './documents.ts';
import { rank } from './rank.ts';
import { MOST_TERMS, type Term, termsOf, wordsIn } from './terms.ts';

export interface SearchOptions extends StoreChoice {
  /** The most hits to give. The default is 20. */
  limit?: number;
}

export interface Hit extends MemoryInfo {
  score: number;
  /** The line of its file that has the most of the words. */
  line: string | null;
  /** The other stores that have the very same text. */
  alsoIn: string[];
}

export interface SearchResult {
  /** How many match, the copies of one counted once. */
  total: number;
  hits: Hit[];
}

const CHARS_BEFORE = 50;

/** A store to search, and its memories. */
interface Searched {
  fleet: Fleet;
  store: FleetStore;
  documents: SearchDocument[];
}

export const searchedIn = (fleet: Fleet, options: StoreChoice = {}): Searched[] =>
  chosenStores(fleet, options).map((store) => ({
    fleet,
    store,
    documents: foldersOf(fleet, store)
      .flatMap((dir) => documentsAt(fleet.files, dir))
      .flatMap((one) => {
        // An entry that is set aside is no memory any more, and its file is only linked.
        if (one.list !== SET_ASIDE_NAME) return one;
        return one.file ? { ...one, list: undefined, entry: undefined } : [];
      }),
  }));

/** Ranks the memories of all stores by these words or this sentence. */
export function searchMemories(fleet: Fleet, query: string, options: SearchOptions = {}): SearchResult {
  const { total, hits } = searchAcross(queryOf(query), searchedIn(fleet, options), options);
  return { total, hits: hits.map(({ hit }) => hit) };
}

export function queryOf(text: string): Term[] {
  const terms = termsOf(text);
  if (terms.length > 0 && terms.length <= MOST_TERMS) return terms;
  throw new MemfleetError(`a search takes from 1 to ${MOST_TERMS} words`, {
    code: 'usage',
    nextStep: 'Give words of letters or digits.',
  });
}

/** One ranking over stores that may be of several projects. */
export function searchAcross(
  terms: Term[],
  stores: Searched[],
  { limit = 20 }: Pick<SearchOptions, 'limit'>,
): { total: number; hits: { fleet: Fleet; hit: Hit }[] } {
  const storeByDocument = new Map(stores.flatMap((one) => one.documents.map((document) => [document, one])));
  const storeOf = ({ document }: { document: SearchDocument }) => storeByDocument.get(document) as Searched;
  const ranked = rank([...storeByDocument.keys()], terms);
  const best = [
    ...groupBy(ranked, (one) => `${storeOf(one).fleet.root}\0${one.document.title}`).values(),
  ].flatMap((alike) =>
    alike.length > 1
      ? [...groupBy(alike, ({ document }) => (document.file ? document.body : contextOf(document))).values()]
      : [alike],
  );
  const describerOf = memoize(({ fleet, store }: Searched) => describerFor(fleet, store));
  const locatorOf = memoize((files: FileView) => memoize((dir: string) => locatorIn(files, dir)));
  const hits = best.slice(0, limit).flatMap(([first, ...copies]) => {
    if (!first) return [];
    const { document, score } = first;
    const { fleet, store } = storeOf(first);
    const hit: Hit = {
      ...describerOf(storeOf(first))(locatorOf(fleet.files)(document.dir)(document)),
      score: Math.round(score * 1000) / 1000,
      line: document.file ? bestLineOf(textOf(fleet.files, document.dir, document.file), terms) : null,
      alsoIn: unique(copies.map((copy) => storeOf(copy).store.name)).filter((name) => name !== store.name),
    };
    return { fleet, hit };
  });
  return { total: best.length, hits: uniqueBy(hits, ({ hit }) => `${hit.path}\0${hit.id}`) };
}

/** The same words under another heading or lead-in are another memory. */
const contextOf = ({ entry }: SearchDocument) => [entry?.headings, entry?.leads].join('\n');

const ONE_LINE_BULLET = /^- .*\r?\n(?=- )/gm;

/**
 * Finds the memory behind a search document. Parsing ten thousand entries would take most of a search's time, so other
 * one-line bullets are removed first.
 */
function locatorIn(files: FileView, dir: string): (document: SearchDocument) => Located {
  const resolve = resolverFor(files, dir, namesIn(files, dir).slice(1));
  return (document) => {
    const { file, entry, list = INDEX_NAME } = document;
    const [wanted = '\0'] = entry?.text.split('\n') ?? [];
    const abridge = (text: string) =>
      text.replace(ONE_LINE_BULLET, (line) => (line.includes(wanted) ? line : ''));
    const store = readIndexFile({ files, dir, resolve, abridge }, list);
    const alike = store.memories.filter(({ entries }) => entries.some(({ text }) => text.includes(wanted)));
    const same = alike.filter(({ entries }) => entries[0]?.text.trim() === entry?.text);
    const lines = contextOf(document).split(/\r?\n/);
    const isOver = ({ start, end }: Span) => lines.includes(store.indexText.slice(start, end));
    const placed = same.filter(({ entries }) =>
      entries.some(({ passage }) => contextOver(store, passage).every(isOver)),
    );
    // An entry with less over it fits too, and comes earlier in the index.
    const memory = placed.at(-1) ?? same[0] ?? alike[0];
    return { store, memory: memory ?? unindexedMemory(file ?? list) };
  };
}

/** A long line is cut to start near the first match, unless the cut could keep a credential from being masked. */
function bestLineOf(note: string, terms: Term[]): string | null {
  const lines = note.slice(bodyStart(note)).split('\n');
  const [best] = rank(
    lines.map((line) => ({ line, title: '', body: wordsIn(line) })),
    terms,
  );
  if (!best) return null;
  const { line } = best.document;
  const first = line.search(new RegExp(terms.map(({ start }) => start).join('|'), 'i'));
  const start = line.lastIndexOf(' ', first - CHARS_BEFORE);
  return start > 0 && findSecretsInEach([line])[0]?.length === 0
    ? `…${excerpt(line.slice(start), 200)}`
    : excerpt(line, 200);
}
