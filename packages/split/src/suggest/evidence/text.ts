import { blankScores, type EvidenceScores, type RankingProblem } from '../problem.ts';
import { centroidsOf, similarityOf } from '../text/similarity.ts';
import { tellingWords } from '../text/telling-words.ts';
import { PAIR_COUNT, pairsOf, Vocabulary } from '../text/tokens.ts';
import { denseOf, dot, type Vector, vectorsOf } from '../text/vectors.ts';

/**
 * The similarity of an item to each candidate's memories, by words and by bigrams, and to each candidate's
 * instructions.
 */
export function textEvidence(problem: RankingProblem): EvidenceScores[] {
  const { items, candidates } = problem;
  const vocabulary = new Vocabulary();
  const summaries = items.map(({ summary }) => vocabulary.encode(summary));
  const wholes = items.map(({ summary, body }) => vocabulary.encode(`${summary}\n${body}`));
  const instructions = candidates.map((candidate) => vocabulary.encode(candidate.instructions));
  const { tokens } = vocabulary;

  const words = vectorsOf([...wholes, ...instructions], tokens.length);
  const briefs = words.splice(items.length).map((vector) => denseOf(vector, tokens.length));
  const explain = wordsOf('memories', tokens, words, centroidsOf(problem, words, tokens.length));
  const likeness = (texts: Int32Array[], termCount: number): EvidenceScores => ({
    scores: similarityOf(problem, vectorsOf(texts, termCount), termCount),
    explain,
  });

  const byInstructions = blankScores(problem);
  for (const [owner, brief] of briefs.entries()) {
    if (instructions[owner]?.length === 0) continue;
    for (const [item, row] of byInstructions.entries()) row[owner] = dot(words[item] as Vector, brief);
  }
  return [
    { scores: similarityOf(problem, words, tokens.length), explain },
    likeness(wholes.map(pairsOf), PAIR_COUNT),
    // Summaries are scored apart from the whole text, in which a long body would outweigh them.
    likeness(summaries, tokens.length),
    likeness(summaries.map(pairsOf), PAIR_COUNT),
    { scores: byInstructions, explain: wordsOf('instructions', tokens, words, briefs) },
  ];
}

function wordsOf(
  source: string,
  tokens: string[],
  vectors: Vector[],
  profiles: Float32Array[],
): EvidenceScores['explain'] {
  const telling = tellingWords(tokens, profiles);
  return (item, owner) => {
    const words = telling(vectors[item] as Vector, owner);
    return words.length > 0 ? `words from their ${source}: ${words.join(', ')}` : undefined;
  };
}
