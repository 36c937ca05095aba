import { isRuleHeading, soundsLikeRule } from '@memfleet/hooks';
import { ancestorsOf } from '@memfleet/markdown';
import { type Memory, noteOf, type Store } from './read.ts';

/** Whether a memory holds for every task: who the user is, what they have corrected, or a hard rule. */
export function isStanding(store: Store, memory: Memory): boolean {
  const note = noteOf(store, memory);
  return (
    ['user', 'feedback'].includes(note?.type?.toLowerCase() ?? '') ||
    soundsLikeRule(note?.description ?? '') ||
    memory.entries.some(
      ({ passage }) =>
        soundsLikeRule(passage.text) || ancestorsOf(passage).some(({ text }) => isRuleHeading(text)),
    )
  );
}
