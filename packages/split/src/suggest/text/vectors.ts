/** A sparse vector. */
export interface Vector {
  terms: Int32Array;
  weights: Float32Array;
}

/** Sublinear TF-IDF vectors of length 1. Terms are below `termCount`. */
export function vectorsOf(texts: Int32Array[], termCount: number): Vector[] {
  const textsWith = new Int32Array(termCount);
  const counts = new Int32Array(termCount);
  const vectors = texts.map((text) => countTerms(text, counts, textsWith));
  const rarities = Float64Array.from({ length: texts.length + 1 }, (_, count) =>
    Math.log((texts.length + 1) / count),
  );
  for (const { terms, weights } of vectors) {
    let squares = 0;
    for (let at = 0; at < terms.length; at++) {
      const rarity = rarities[textsWith[terms[at] as number] as number] as number;
      weights[at] = weights[at] === 1 ? rarity : (1 + Math.log(weights[at] as number)) * rarity;
      squares += (weights[at] as number) ** 2;
    }
    const length = Math.sqrt(squares);
    for (let at = 0; at < terms.length; at++) weights[at] = (weights[at] as number) / length;
  }
  return vectors;
}

/** `counts` is scratch space, and is left all zero. */
function countTerms(text: Int32Array, counts: Int32Array, textsWith: Int32Array): Vector {
  const seen: number[] = [];
  for (let at = 0; at < text.length; at++) {
    if ((counts[text[at] as number] as number)++ === 0) seen.push(text[at] as number);
  }
  const weights = new Float32Array(seen.length);
  seen.forEach((term, at) => {
    weights[at] = counts[term] as number;
    counts[term] = 0;
    (textsWith[term] as number)++;
  });
  return { terms: new Int32Array(seen), weights };
}

export function dot({ terms, weights }: Vector, dense: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < terms.length; at++)
    sum += (weights[at] as number) * (dense[terms[at] as number] as number);
  return sum;
}

export function addTo(dense: Float32Array, { terms, weights }: Vector, times = 1): void {
  for (let at = 0; at < terms.length; at++)
    (dense[terms[at] as number] as number) += times * (weights[at] as number);
}

export function denseOf(vector: Vector, termCount: number): Float32Array {
  const dense = new Float32Array(termCount);
  addTo(dense, vector);
  return dense;
}
