import { excerpt, memoize } from '@memfleet/base/files';
import { blankScores, type EvidenceScores, type RankingProblem } from '../problem.ts';
import { tokensOf } from '../text/tokens.ts';
import { groupVotes } from './groups.ts';

/** Who owns the other memories under an item's headings, and whom those headings name. */
export function headingEvidence(problem: RankingProblem): EvidenceScores[] {
  const neighbours = groupVotes(problem, ({ headings }) => headings);
  return [
    {
      scores: neighbours.scores,
      explain(item, owner) {
        const heading = neighbours.strongest(item, owner);
        return heading && `it is under "${excerpt(heading)}" with their memories`;
      },
    },
    namedInHeading(problem),
  ];
}

/** Matches whole words only, and `go-live` with `Go live`. */
const phraseOf = (text: string) => ` ${tokensOf(text.replace(/[-_]/g, ' ')).join(' ')} `;

function namedInHeading(problem: RankingProblem): EvidenceScores {
  const names = problem.candidates.map(({ name }) => phraseOf(name));
  const namedBy = memoize((heading: string) => {
    const phrase = phraseOf(heading);
    return [...names.keys()].filter((owner) => phrase.includes(names[owner] as string));
  });
  const scores = blankScores(problem);
  scores.forEach((row, index) => {
    for (const owner of problem.items[index]?.headings.flatMap(namedBy) ?? []) row[owner] = 1;
  });
  return {
    scores,
    explain(item, owner) {
      const heading = problem.items[item]?.headings.find((text) => namedBy(text).includes(owner));
      return heading && `its heading "${excerpt(heading)}" names them`;
    },
  };
}
