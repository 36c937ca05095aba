/** A store as plain data. Owners and items are known by their positions. */
export interface RankingProblem {
  candidates: Candidate[];
  items: RankingItem[];
}

export interface Candidate {
  name: string;
  /** Only the instructions that some other candidate does not get. */
  instructions: string;
}

export interface RankingItem {
  /** What links call it. */
  name: string;
  /** Empty where unknown. */
  owners: number[];
  /** Its file name, index entries and description: the part that even an inline entry has. */
  summary: string;
  body: string;
  /** The names that it links to. No item need have them. */
  links: string[];
  headings: string[];
  /** The candidates that were in a session when it was written. */
  present: number[];
}

/** One kind of evidence. An item's scores must not depend on its own owners, or validation would leak. */
export interface EvidenceScores {
  /** A row for each item, with a score for each candidate. More is likelier. */
  scores: Float32Array[];
  /** What counts as one unit of score. By default, the typical standard deviation among candidates. */
  scale?: number;
  /** Why the item scores for that candidate, where that can be put in words. */
  explain(item: number, owner: number): string | undefined;
}

export function blankScores({ items, candidates: { length: width } }: RankingProblem): Float32Array[] {
  const cells = new Float32Array(items.length * width);
  return items.map((_, row) => cells.subarray(row * width, (row + 1) * width));
}

/** A memory has one vote, which its owners share. */
export const voteOf = ({ owners }: RankingItem, owner: number): number =>
  owners.includes(owner) ? 1 / owners.length : 0;

export function addVote(tally: Float32Array | Float64Array, { owners }: RankingItem): void {
  for (const owner of owners) tally[owner] = (tally[owner] as number) + 1 / owners.length;
}
