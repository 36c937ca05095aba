import { posix } from 'node:path';
import { isRuleHeading, soundsLikeRule } from '@memfleet/hooks';
import { ancestorsOf } from '@memfleet/markdown';
import { titleOf } from './index-text.ts';
import { PIN } from './pin.ts';
import { type Memory, noteOf, type Store } from './read.ts';

/** The reasons why a memory matters for every task, weakest first. A full index folds them in this order. */
export const STANDINGS = ['feedback', 'rule', 'user', 'pinned'] as const;
export type Standing = (typeof STANDINGS)[number];

const USER_HEADING = /^(?:about (?:the user|me)|(?:the )?user|(?:user(?:'s)? )?(?:profile|preferences))$/i;

export function standingOf(store: Store, memory: Memory): Standing | undefined {
  const note = noteOf(store, memory);
  const type = note?.type?.toLowerCase() ?? /^[a-z]+(?=_)/.exec(posix.basename(memory.file ?? ''))?.[0];
  const own = memory.entries.map(({ passage }) => passage.text);
  const above = memory.entries
    .flatMap(({ passage }) => ancestorsOf(passage))
    .flatMap((passage) => (passage === titleOf(store) ? [] : passage.text));
  if ([...memory.entries.map(({ text }) => text), ...above].some((text) => text.includes(PIN)))
    return 'pinned';
  if (type === 'user' || above.some((text) => USER_HEADING.test(text))) return 'user';
  if ([note?.description ?? '', ...own].some(soundsLikeRule) || above.some(isRuleHeading)) return 'rule';
  return type === 'feedback' || above.some((text) => /^(?:user )?feedback$/i.test(text))
    ? 'feedback'
    : undefined;
}

export const isStanding = (store: Store, memory: Memory): boolean => standingOf(store, memory) !== undefined;
