import { MemfleetError } from '@memfleet/files';

/** Where a section lives: where subagents inherit it, with the main thread only, behind a pointer, or in a scoped rule. */
export type Place = 'keep' | 'main' | 'demand' | `paths:${string}`;

export const isPlace = (text: string): text is Place => /^(?:keep|main|demand|paths:\S[^\r\n]*)$/.test(text);

export const globOf = (place: Place): string | undefined => /^paths:(.+)$/s.exec(place)?.[1];

export function placeFrom(text: string): Place {
  if (isPlace(text)) return text;
  throw new MemfleetError(`"${text}" is no place for a section`, {
    code: 'usage',
    nextStep: 'Choose from keep, main, demand and paths:<glob>.',
  });
}
