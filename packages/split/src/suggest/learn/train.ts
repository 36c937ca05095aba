import { sumOf } from '@memfleet/base/files';
import { type Acceptance, calibrate, refuse, type Trial, whyTooSmall } from './acceptance.ts';
import type { Blend, Example } from './blend.ts';

const FOLDS = 5;
/** Enough training examples for a dozen weights. Every example is still used for validation. */
const MAX_TRAINING_EXAMPLES = 1000;

/**
 * Fits the weights, and cross-validates them on the known memories. A memory's evidence scores already leave it out.
 * The folds also keep it out of the weights that it is tested with.
 */
export function train(
  blend: Blend,
  examples: Example[],
  unknown: number[],
): Acceptance & { weights: number[] } {
  const tooSmall = whyTooSmall(examples.map(({ owner }) => owner));
  if (tooSmall) return { ...refuse(examples.length, tooSmall), weights: blend.evenWeights };

  const stride = Math.ceil(examples.length / MAX_TRAINING_EXAMPLES);
  const folds = Array.from({ length: FOLDS }, (_, fold) => examples.filter((_, at) => at % FOLDS === fold));
  const trainingSets = folds.map((fold) =>
    fold.filter((_, at) => at % stride === 0).flatMap((example) => blend.choicesOf(example)),
  );
  const weights = blend.fit(trainingSets.flat());

  const trials = folds.flatMap((fold, at) => {
    const without = blend.fit(trainingSets.toSpliced(at, 1).flat(), weights);
    return fold.map(({ item, owner }) => trialOf(owner, blend.confidences(item, without)));
  });
  return { ...calibrate(trials), weights: blend.adaptedTo(unknown, weights) };
}

function trialOf(owner: number, confidences: number[]): Trial {
  const confidence = Math.max(...confidences);
  const likelihood = (confidences[owner] as number) / sumOf(confidences, (value) => value);
  return { owner, guess: confidences.indexOf(confidence), confidence, likelihood };
}
