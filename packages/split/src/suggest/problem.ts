/** A store as plain data. Owners and items are known by their positions. */
export interface Problem {
  candidates: Candidate[];
  items: Item[];
}

export interface Candidate {
  name: string;
  /** Only what sets it apart from some other candidate. */
  instructions: string;
}

export interface Item {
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

/** One kind of evidence. No item's own owners may have any part in its scores. */
export interface Evidence {
  /** A row for each item, with a score for each candidate. More is likelier. */
  scores: Float32Array[];
  /** What counts as one unit of score. By default, how far candidates usually lie apart. */
  scale?: number;
  /** Why the item scores for that candidate, where that can be put in words. */
  explain(item: number, owner: number): string | undefined;
}

export function blankScores({ items, candidates: { length: width } }: Problem): Float32Array[] {
  const cells = new Float32Array(items.length * width);
  return items.map((_, row) => cells.subarray(row * width, (row + 1) * width));
}

/** A memory has one vote, which its owners share. */
export const voteOf = ({ owners }: Item, owner: number): number =>
  owners.includes(owner) ? 1 / owners.length : 0;

export function addVote(tally: Float32Array | Float64Array, { owners }: Item): void {
  for (const owner of owners) tally[owner] = (tally[owner] as number) + 1 / owners.length;
}
