/** One project of `needs.json`. A section that a subagent neither needs nor may need is of no use to it. */
export interface Labels {
  sections: [file: string, firstLine: number, lastLine: number][];
  subagents: Record<
    string,
    {
      needs: number[];
      may: number[];
    }
  >;
}
/** In chars of whole lines. */
export interface Score {
  needed: number;
  neededAndGiven: number;
  useless: number;
  uselessAndSpared: number;
}
export declare function labelsBeside(samples: string): Record<string, Labels>;
/** Scores all the text that a subagent is `given`, by nothing but the labels and the project's files in `dir`. */
export declare function scoreOf(
  { sections, subagents }: Labels,
  subagent: string,
  dir: string,
  given: string,
): Score;
/** The shares of several scores together, and the least that one subagent gets of what it needs. */
export declare const sharesOf: (scores: Score[]) => {
  given: number;
  leastGiven: number;
  spared: number;
};
