import { excerpt, groupBy, MemfleetError, memoize, unique, wordsOf } from '@memfleet/files';
import { minisearch } from '@memfleet/lazy';
import type { Fleet, FleetStore } from '@memfleet/model';
import { findSecretsInEach } from '@memfleet/secrets';
import { describerFor, type MemoryInfo } from '../describe.ts';
import { chosenStores, foldersOf, type StoreChoice } from '../stores.ts';
import { type Collection, collectionAt } from './documents.ts';
import { normalisedForSearch, termFinderFor } from './terms.ts';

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

const MOST_WORDS = 50;
const CHARS_BEFORE = 50;

/** Ranks the memories of all stores by these words, with BM25. Those that have more of the words come first. */
export function searchMemories(fleet: Fleet, query: string, options: SearchOptions = {}): SearchResult {
  const words = unique(wordsOf(normalisedForSearch(query)));
  if (words.length === 0 || words.length > MOST_WORDS)
    throw new MemfleetError(`a search takes from 1 to ${MOST_WORDS} words`, {
      code: 'usage',
      nextStep: 'Give words of letters or digits.',
    });
  const termsIn = termFinderFor(words);
  const documents = chosenStores(fleet, options).flatMap((owner) =>
    foldersOf(fleet, owner)
      .map((dir) => collectionAt(fleet.files, dir))
      .flatMap((collection) => collection.documents.map((document) => ({ owner, collection, document }))),
  );
  const index = new (minisearch().MiniSearch)<number>({
    fields: ['title', 'body', 'headings'],
    extractField: (id, field) => (field === 'id' ? id : foundAt(id).document[field as 'title']),
    tokenize: termsIn,
  });
  const foundAt = (id: number) => documents[id] as (typeof documents)[number];
  index.addAll([...documents.keys()]);

  const ranked = index
    .search(words.join(' '), {
      tokenize: (text) => text.split(' '),
      prefix: true,
      fuzzy: (word) => word.length > 4 && 0.3,
      boost: { title: 2 },
      // The index knows only the words that match, and so cannot tell how long a text is.
      bm25: { k: 1.2, b: 0, d: 0.5 },
      boostDocument: (id) => 1 / Math.log(200 + foundAt(id).document.body.length),
    })
    .sort((a, b) => b.queryTerms.length - a.queryTerms.length);
  const best = [...groupBy(ranked, ({ id }) => foundAt(id).document.title).values()].flatMap((alike) =>
    alike.length > 1 ? [...groupBy(alike, ({ id }) => foundAt(id).document.body).values()] : [alike],
  );
  const shown = best.slice(0, options.limit ?? 20).map(([first, ...copies]) => ({
    ...foundAt(first?.id),
    score: Math.round((first?.score ?? 0) * 1000) / 1000,
    others: copies.map(({ id }) => foundAt(id).owner.name),
  }));

  const describerOf = memoize((store: FleetStore) => describerFor(fleet, store));
  const locatorOf = memoize((collection: Collection) =>
    collection.locator(shown.filter((one) => one.collection === collection).map(({ document }) => document)),
  );
  const hits = shown.map(
    ({ owner, collection, document, score, others }): Hit => ({
      ...describerOf(owner)(locatorOf(collection)(document)),
      score,
      line: bestLineOf(document.body, termsIn),
      alsoIn: unique(others).filter((name) => name !== owner.name),
    }),
  );
  return { total: best.length, hits };
}

/** A long line is cut to start near the first match, unless the cut could keep a credential from being masked. */
function bestLineOf(body: string, termsIn: (text: string) => string[]): string | null {
  const lines = body.split('\n').map((line) => ({ line, terms: unique(termsIn(line)) }));
  const { line = '', terms = [] } = lines.sort((a, b) => b.terms.length - a.terms.length)[0] ?? {};
  if (terms.length === 0) return null;
  const start = line.lastIndexOf(' ', line.toLowerCase().indexOf(terms[0] as string) - CHARS_BEFORE);
  return start > 0 && findSecretsInEach([line])[0]?.length === 0
    ? `…${excerpt(line.slice(start), 200)}`
    : excerpt(line, 200);
}
