import { MemfleetError } from '@memfleet/base/files';

/**
 * Who gets a section: `keep` is everybody, and `main` the main thread alone. `demand` and `paths:<glob>` move it out of its
 * file. Anything else is a list of subagents, such as `reviewer,tester`, or changes to slim's own list, such as `+scout,-tester`.
 */
export type SectionPlace = string;

export type MovePlace = 'demand' | `paths:${string}`;
export const isMove = (place: SectionPlace): place is MovePlace => /^(?:demand$|paths:)/.test(place);

/** Takes back an earlier choice. */
export const AUTO = 'auto';

/** A keyword may be followed by exceptions, as in `main,+tester`. */
const KEYWORD = /^(keep|main|auto)(?=$|,\s*[+-])/;

/** The subagents that a place names, each with its sign if it has one. */
export const namesIn = (place: SectionPlace): { name: string; sign: string }[] =>
  isMove(place)
    ? []
    : [...place.replace(KEYWORD, '').matchAll(/([+-]?)\s*([^,\s](?:[^,]*[^,\s])?)/g)].map(
        ([, sign = '', name = '']) => ({ name, sign }),
      );

export const isPlace = (text: string): boolean =>
  /^(?!paths:(?:\s|$))[^\p{Cc}]*[^\p{Cc}\s,][^\p{Cc}]*$/u.test(text);

export function assertIsPlace(text: string): void {
  if (isPlace(text)) return;
  throw new MemfleetError(`"${text}" is no place for a section`, {
    code: 'usage',
    nextStep: 'Name some subagents, or choose from keep, main, auto, demand and paths:<glob>.',
  });
}

/** Whether a place gives a section to a subagent. Undefined where it leaves that to slim. */
export function gives(place: SectionPlace, subagent: string): boolean | undefined {
  const names = namesIn(place);
  const own = names.findLast(({ name }) => name === subagent);
  if (own) return own.sign !== '-';
  const word = KEYWORD.exec(place)?.[1];
  if (word === 'keep') return true;
  return word === 'main' || names.some(({ sign }) => sign === '') ? false : undefined;
}

/** A lone name such as "main" gets a trailing comma, so that it is not taken for the keyword. */
export const listPlace = (names: string[]): SectionPlace =>
  names.join(',') + (namesIn(names.join(',')).length === 0 ? ',' : '');

/** Adds an exception to a place, so that one subagent gets the section or does not. */
export function withCell(place: SectionPlace, subagent: string, gets: boolean): SectionPlace {
  const others = place
    .split(',')
    .filter((item) => ![AUTO, ''].includes(item) && item.trim().replace(/^[+-]/, '') !== subagent);
  return [...others, (gets ? '+' : '-') + subagent].join(',');
}

/** The place with one subagent under another name. */
export function withName(place: SectionPlace, name: string, next: string): SectionPlace {
  if (!namesIn(place).some((one) => one.name === name)) return place;
  const items = place.split(',').map((item) => item.trim());
  return listPlace(
    items.map((item) => (item.replace(/^[+-]\s*/, '') === name ? item.replace(name, () => next) : item)),
  );
}
