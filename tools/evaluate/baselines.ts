// The textbook rankings that search is compared with. Both read a memory's line and its whole file, with no stemming.
import { groupBy, sumOf, wordsOf } from '@memfleet/base/files';

/** Gives the ids of the texts, the best first. */
export type Ranking = (query: string) => string[];

export function baselinesFor(texts: Map<string, string>): Record<'BM25' | 'TF-IDF', Ranking> {
  const wordsIn = (text: string) => wordsOf(text.toLowerCase());
  const documents = [...texts].map(([id, text]) => {
    const words = wordsIn(text);
    return {
      id,
      length: words.length,
      counts: new Map([...groupBy(words, String)].map(([word, uses]) => [word, uses.length])),
    };
  });
  const spread = groupBy(
    documents.flatMap(({ counts }) => [...counts.keys()]),
    String,
  );
  const [total, meanLength] = [documents.length, sumOf(documents, ({ length }) => length) / documents.length];
  const countOf = (word: string) => spread.get(word)?.length ?? 0;
  const idf = (word: string) => Math.log((1 + total) / (1 + countOf(word))) + 1;
  const norms = new Map(
    documents.map(({ id, counts }) => [
      id,
      Math.hypot(...[...counts].map(([word, count]) => (1 + Math.log(count)) * idf(word))),
    ]),
  );
  const by =
    (weightOf: (word: string, count: number, document: (typeof documents)[number]) => number): Ranking =>
    (query) =>
      documents
        .map((one) => ({
          id: one.id,
          score: sumOf(wordsIn(query), (word) =>
            one.counts.has(word) ? weightOf(word, one.counts.get(word) ?? 0, one) : 0,
          ),
        }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score)
        .map(({ id }) => id);
  return {
    BM25: by(
      (word, count, { length }) =>
        (Math.log(1 + (total - countOf(word) + 0.5) / (countOf(word) + 0.5)) * count * 2.2) /
        (count + 1.2 * (0.25 + (0.75 * length) / meanLength)),
    ),
    'TF-IDF': by((word, count, { id }) => ((1 + Math.log(count)) * idf(word) ** 2) / (norms.get(id) ?? 1)),
  };
}
