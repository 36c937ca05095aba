import fc from 'fast-check';
import { expect, it } from 'vitest';
import { soundsLikeRule } from './lazy-runtime.ts';
import { ruleSigns, soundsLikeRule as soundsLikeRuleInHook } from './runtime/hard-rules.mjs';

const words = ruleSigns.wordings.flatMap(
  ({ source }) => source.replace(/\\p\{.\}/g, '').match(/\p{L}{2,}/gu) ?? [],
);
const between = [' ', ' ', ' ', '', '. ', '\n- ', '**', '—', '’', '_', '7', '²', 'é', 'ſ', '\u0345'];

it("agrees with the hooks on any mix of the signs' words", () => {
  const texts = fc
    .sample(fc.array(fc.tuple(fc.constantFrom(...words), fc.constantFrom(...between)), { maxLength: 4 }), {
      seed: 1,
      numRuns: 20_000,
    })
    .map((parts) => parts.flat().join(''));
  expect(texts.filter((text) => soundsLikeRule(text) !== soundsLikeRuleInHook(text))).toEqual([]);
  expect(texts.filter(soundsLikeRule).length).toBeGreaterThan(2_000);
});

it.each(['Ask the Owner first', 'It needs the lead’s approval', 'No pushing without review', 'mai usare'])(
  'finds the letters between the words of %j',
  (text) => expect(soundsLikeRule(text)).toBe(true),
);
