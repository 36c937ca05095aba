import { memoize, sumOf } from '@memfleet/base/files';
import type { Term } from './terms.ts';

/** A memory's words, as `wordsIn` gives them. */
export interface Words {
  title: string;
  body: string;
}

interface Ranked<Document> {
  document: Document;
  score: number;
  /** How much of the query one passage has. Unlike the score, it can be compared between stores and queries. */
  strength(): number;
}

/** BM25's parameters: how slowly repeats stop counting, and how much a long text is marked down. */
const [K, B] = [2, 0.75];
const TITLE_WEIGHT = 2;
const COMMON_WEIGHT = 0.6;
const SIMILAR_WEIGHT = 0.7;
/** Words that are neighbours in the query count this much more where they are also within these chars in the text. */
const NEIGHBOURS = { bonus: 0.3, chars: 35 };
const PASSAGE_CHARS = 260;
/** Exponents that lower a passage's strength for a long query, for words that no memory has, and in a big store. */
const DISCOUNT = { length: 0.4, known: 0.5, size: 0.07 };
const STORE_CHARS = { least: 20_000, usual: 100_000 };

/** Where one term is in one document. */
interface Uses {
  term: number;
  count: number;
  likeness: number;
  offsets: number[];
}

/** The documents that have any of the terms, the best first. It reads all of them, and so needs no index. */
export function rank<Document extends Words>(documents: Document[], terms: Term[]): Ranked<Document>[] {
  if (terms.length === 0) return [];
  const usesIn = finderFor(terms);
  const counts = terms.map(() => ({ exact: 0, any: 0 }));
  const found: { document: Document; uses: Uses[] }[] = [];
  let chars = 0;
  for (const document of documents) {
    const uses = usesIn(document);
    chars += lengthOf(document);
    if (uses.length > 0) found.push({ document, uses });
    for (const use of uses) {
      const count = counts[use.term] as (typeof counts)[number];
      count.any++;
      if (use.likeness === 1) count.exact++;
    }
  }

  const idf = (count: number) => Math.log(1 + (documents.length - count + 0.5) / (count + 0.5));
  const rarities = counts.map(({ exact, any }) => ({ exact: idf(exact), any: idf(any) }));
  const rarityOf = (use: Uses) =>
    (use.likeness === 1 ? rarities[use.term]?.exact : rarities[use.term]?.any) ?? 0;
  const weightOf = (term: number) => (terms[term]?.isCommon ? COMMON_WEIGHT : 1);
  const worthOf = (use: Uses) => weightOf(use.term) * rarityOf(use);
  const meanLength = chars / documents.length;
  const queryLength = sumOf([...terms.keys()], weightOf);
  const known = sumOf(
    [...counts.entries()],
    ([term, { exact, any }]) => weightOf(term) * (exact ? 1 : Math.sign(any) / 2),
  );
  const size = Math.max(STORE_CHARS.least, chars) / STORE_CHARS.usual;
  const discount =
    (known / queryLength) ** DISCOUNT.known / queryLength ** DISCOUNT.length / size ** DISCOUNT.size;

  const scoreOf = (document: Words, uses: Uses[]) =>
    uses.reduce((score, use, at) => {
      const { count, likeness } = use;
      const repeats = (count * (K + 1)) / (count + K * (1 - B + (B * lengthOf(document)) / meanLength));
      const before = uses[at - 1];
      const bonus = before && areNeighbours(before, use) ? Math.min(worthOf(before), worthOf(use)) : 0;
      return (
        score + worthOf(use) * repeats * (likeness === 1 ? 1 : SIMILAR_WEIGHT) + bonus * NEIGHBOURS.bonus
      );
    }, 0);

  const strengthOf = (uses: Uses[]) => {
    const evidenceOf = (use: Uses) => weightOf(use.term) * use.likeness * Math.sqrt(rarityOf(use) / idf(1));
    const ofPassage = (start: number) => {
      const inside = uses.filter(({ offsets }) =>
        offsets.some((at) => at >= start && at < start + PASSAGE_CHARS),
      );
      return inside.some(({ term }) => !terms[term]?.isCommon) ? sumOf(inside, evidenceOf) : 0;
    };
    return Math.max(...uses.flatMap(({ offsets }) => offsets.map(ofPassage))) * discount;
  };

  return found
    .map(({ document, uses }) => ({
      document,
      score: scoreOf(document, uses),
      strength: () => strengthOf(uses),
    }))
    .sort((a, b) => b.score - a.score);
}

const lengthOf = (document: Words) => document.title.length + document.body.length;

const areNeighbours = (first: Uses, second: Uses) =>
  second.term - first.term <= 2 &&
  first.offsets.some((one) =>
    second.offsets.some((other) => one !== other && Math.abs(one - other) <= NEIGHBOURS.chars),
  );

/** Offsets are compared with each other, so a word that is everywhere in a huge file keeps only its first ones. */
const MOST_OFFSETS = 40;

function finderFor(terms: Term[]): (document: Words) => Uses[] {
  const pattern = new RegExp(` (?:${terms.map(({ start }) => start).join('|')})[^ ]*`, 'g');
  const termsLike = memoize((found: string) =>
    terms
      .map(({ likenessOf }, term) => ({ term, likeness: likenessOf(found.slice(1)) }))
      .filter(({ likeness }) => likeness > 0),
  );
  const scan = (uses: Uses[], text: string, shift: number, weight: number) => {
    for (let match = pattern.exec(text); match; match = pattern.exec(text))
      for (const { term, likeness } of termsLike(match[0])) {
        const use = uses.find((one) => one.term === term);
        if (!use) uses.push({ term, count: likeness * weight, likeness, offsets: [match.index + shift] });
        else {
          use.count += likeness * weight;
          use.likeness = Math.max(use.likeness, likeness);
          if (use.offsets.length < MOST_OFFSETS) use.offsets.push(match.index + shift);
        }
      }
  };
  return (document) => {
    const uses: Uses[] = [];
    scan(uses, document.title, 0, TITLE_WEIGHT);
    scan(uses, document.body, document.title.length, 1);
    return uses.length > 1 ? uses.sort((a, b) => a.term - b.term) : uses;
  };
}
