import { excerpt } from '@memfleet/files';
import { isWord } from './tokens.ts';
import type { Vector } from './vectors.ts';

const SHOWN = 3;

/** Finds the words of a text that weigh most in one owner's profile, beyond their weight in the average one. */
export function tellingWords(
  tokens: string[],
  profiles: Float32Array[],
): (text: Vector, owner: number) => string[] {
  const average = new Float32Array(tokens.length);
  for (const profile of profiles) {
    for (let term = 0; term < average.length; term++)
      (average[term] as number) += (profile[term] as number) / profiles.length;
  }
  return ({ terms, weights }, owner) => {
    const profile = profiles[owner] as Float32Array;
    const leads: { token: string; lead: number }[] = [];
    terms.forEach((term, at) => {
      const lead = (weights[at] as number) * ((profile[term] as number) - (average[term] as number));
      if (lead > 0) leads.push({ token: tokens[term] as string, lead });
    });
    const words: string[] = [];
    for (const { token } of leads.sort((a, b) => b.lead - a.lead)) {
      if (isWord(token) && words.push(excerpt(token, 24)) === SHOWN) break;
    }
    return words;
  };
}
