import { groupBy, unique } from '@memfleet/base/files';
import { addVote, blankScores, type RankingItem, type RankingProblem, voteOf } from '../problem.ts';

interface GroupVotes {
  scores: Float32Array[];
  /** The item's group that gives that owner the highest score. */
  strongest(item: number, owner: number): string | undefined;
}

/** Scores each item by who owns the other members of its groups, with no pass over each pair of members. */
export function groupVotes(problem: RankingProblem, groupsOf: (item: RankingItem) => string[]): GroupVotes {
  const { items, candidates } = problem;
  const memberships = items.map((item) => unique(groupsOf(item)).map((name) => ({ name, item })));
  const tallies = new Map<string, { votes: Float64Array; voters: number }>();
  for (const [name, members] of groupBy(memberships.flat(), ({ name }) => name)) {
    const voters = members.filter(({ item }) => item.owners.length > 0);
    if (members.length === 1 || voters.length === 0) continue;
    const votes = new Float64Array(candidates.length);
    for (const { item } of voters) addVote(votes, item);
    tallies.set(name, { votes, voters: voters.length });
  }

  /**
   * The denominator has one extra voter (additive smoothing), so that one vote out of one counts for less than nine out
   * of nine.
   */
  const shareOf = ({ name, item }: { name: string; item: RankingItem }, owner: number) => {
    const tally = tallies.get(name);
    if (!tally) return 0;
    return (
      ((tally.votes[owner] as number) - voteOf(item, owner)) /
      (tally.voters + (item.owners.length > 0 ? 0 : 1))
    );
  };

  const scores = blankScores(problem);
  scores.forEach((row, index) => {
    for (const membership of memberships[index] ?? []) {
      for (let owner = 0; owner < row.length; owner++) (row[owner] as number) += shareOf(membership, owner);
    }
  });
  return {
    scores,
    strongest: (item, owner) =>
      memberships[item]
        ?.filter((membership) => shareOf(membership, owner) > 0)
        .sort((a, b) => shareOf(b, owner) - shareOf(a, owner))[0]?.name,
  };
}
