import {
  excerpt,
  groupBy,
  hasUnspacedScript,
  MemfleetError,
  memoize,
  readText,
  unique,
  wordsOf,
} from '@memfleet/files';
import { minisearch } from '@memfleet/lazy';
import { bodyStart } from '@memfleet/markdown';
import type { Fleet, FleetStore } from '@memfleet/model';
import { headingsOver, isNote, type Located, pathInStore } from '@memfleet/store';
import { describerFor, type MemoryInfo } from './describe.ts';
import { chosenStores, foldersOf, memoriesAt, type StoreChoice } from './stores.ts';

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
/** A word is looked for by its start, so that another ending or a late typo still finds it. */
const stemOf = (word: string) => [...word].slice(0, Math.max(4, Math.ceil(word.length * 0.6))).join('');

/** Case, accents and the width of a character make no difference. */
const folded = (text: string) =>
  (/[^\0-\x7f—]/.test(text)
    ? text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize()
    : text
  ).toLowerCase();

/** An index of all words takes seconds to build, and would serve one query. So only those that could match go in. */
function termFinderFor(words: string[]): (text: string) => string[] {
  const patterns = words.map((word) => ({
    start: hasUnspacedScript(word) ? word : stemOf(word),
    pattern: new RegExp(
      hasUnspacedScript(word)
        ? word
        : `(?<![\\p{Ll}\\p{N}])${stemOf(word)}(?:(?!\\p{sc=Han})[\\p{L}\\p{M}\\p{N}])*`,
      'gu',
    ),
  }));
  return (text) => {
    const plain = folded(text);
    return patterns.flatMap(({ start, pattern }) => (plain.includes(start) && plain.match(pattern)) || []);
  };
}

function textsOf({ store, memory: { file, entries } }: Located) {
  const written = (file && isNote(file) && readText(store.files, pathInStore(store.dir, file))) || '';
  const start = bodyStart(written);
  const named = written.slice(0, start).match(/(?<=^(?:name|description):).*/gm) ?? [];
  const headings = entries.flatMap(({ passage }) => headingsOver(store, passage));
  return {
    title: [file ?? '', ...entries.map(({ passage }) => passage.text), ...named].join('\n'),
    body: written.slice(start),
    headings: headings.map(({ text }) => text).join('\n'),
  };
}

/** Ranks the memories of all stores by these words, with BM25. Those that have more of the words come first. */
export function searchMemories(fleet: Fleet, query: string, options: SearchOptions = {}): SearchResult {
  const words = unique(wordsOf(folded(query)));
  if (words.length === 0 || words.length > MOST_WORDS)
    throw new MemfleetError(`a search takes from 1 to ${MOST_WORDS} words`, {
      code: 'usage',
      nextStep: 'Give words of letters or digits.',
    });
  const termsIn = termFinderFor(words);
  const documents = chosenStores(fleet, options).flatMap((owner) =>
    foldersOf(fleet, owner)
      .flatMap((dir) => memoriesAt(fleet, dir))
      .map((located) => ({ owner, located, ...textsOf(located) })),
  );
  const index = new (minisearch().MiniSearch)({ fields: ['title', 'body', 'headings'], tokenize: termsIn });
  index.addAll(documents.map(({ title, body, headings }, id) => ({ id, title, body, headings })));

  const documentOf = (id: number) => documents[id] as (typeof documents)[number];
  const ranked = index
    .search(words.join(' '), {
      tokenize: (text) => text.split(' '),
      prefix: true,
      fuzzy: (word) => word.length > 4 && 0.3,
      boost: { title: 2 },
      // The index knows only the words that match, and so cannot tell how long a text is.
      bm25: { k: 1.2, b: 0, d: 0.5 },
      boostDocument: (id) => 1 / Math.log(200 + documentOf(id).body.length),
    })
    .sort((a, b) => b.queryTerms.length - a.queryTerms.length)
    .map(({ id, score }) => ({ ...documentOf(id), score }));

  const describerOf = memoize((store: FleetStore) => describerFor(fleet, store));
  const distinct = [...groupBy(ranked, ({ title, body }) => title + body).values()];
  const hits = distinct.slice(0, options.limit ?? 20).map((copies): Hit => {
    const [{ owner, located, body, score }, ...others] = copies as [
      (typeof ranked)[number],
      ...typeof ranked,
    ];
    const [best] = body
      .split('\n')
      .map((line) => ({ line, count: unique(termsIn(line)).length }))
      .sort((a, b) => b.count - a.count);
    return {
      ...describerOf(owner)(located),
      score: Math.round(score * 1000) / 1000,
      line: best?.count ? excerpt(best.line, 200) : null,
      alsoIn: unique(others.map((other) => other.owner.name)).filter((name) => name !== owner.name),
    };
  });
  return { total: distinct.length, hits };
}
