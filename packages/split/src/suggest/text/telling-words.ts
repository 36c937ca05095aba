import { excerpt } from '@memfleet/base/files';
import { isWord } from './tokens.ts';
import type { Vector } from './vectors.ts';

const SHOWN = 3;

/** Finds the words of a text that weigh most in one owner's profile, and at least twice as much as in the others'. */
export function tellingWords(
  tokens: string[],
  profiles: Float32Array[],
): (text: Vector, owner: number) => string[] {
  const sum = new Float32Array(tokens.length);
  for (const profile of profiles) {
    for (let term = 0; term < sum.length; term++) (sum[term] as number) += profile[term] as number;
  }
  return ({ terms, weights }, owner) => {
    const profile = profiles[owner] as Float32Array;
    const leads: { token: string; lead: number }[] = [];
    terms.forEach((term, at) => {
      const own = profile[term] as number;
      const others = ((sum[term] as number) - own) / Math.max(1, profiles.length - 1);
      const lead = (weights[at] as number) * (own - 2 * others);
      if (lead > 0) leads.push({ token: tokens[term] as string, lead });
    });
    const words: string[] = [];
    for (const { token } of leads.sort((a, b) => b.lead - a.lead)) {
      // A token with a digit may be the body of a credential, which cannot be masked without its prefix.
      if (isWord(token) && !/\d/.test(token) && words.push(excerpt(token, 24)) === SHOWN) break;
    }
    return words;
  };
}
