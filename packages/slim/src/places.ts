import { MemfleetError } from '@memfleet/files';

/** Where a section lives: where subagents inherit it, with the main thread only, behind a pointer, or in a scoped rule. */
export type SectionPlace = 'keep' | 'main' | 'demand' | `paths:${string}`;

export const isPlace = (text: string): text is SectionPlace =>
  /^(?:keep|main|demand|paths:\S[^\r\n]*)$/.test(text);

export const globOf = (place: SectionPlace): string | undefined => /^paths:(.+)$/s.exec(place)?.[1];

export function placeFrom(text: string): SectionPlace {
  if (isPlace(text)) return text;
  throw new MemfleetError(`"${text}" is no place for a section`, {
    code: 'usage',
    nextStep: 'Choose from keep, main, demand and paths:<glob>.',
  });
}
