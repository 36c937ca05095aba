import { useEffect, useRef, useState } from 'react';
import type { Choices } from '../choices.ts';
import { useWizard } from './wizard-context.ts';

/**
 * The engine's answer for the latest choices and `subject`, or the previous answer until that arrives. `first` is the
 * initial answer. Choices that change again while the engine is busy are never sent.
 */
export function useLatest<Answer>(
  first: Answer,
  ask: (choices: Choices) => Promise<Answer>,
  subject?: unknown,
): [answer: Answer, isStale: boolean] {
  const { choices, fail } = useWizard();
  const [answered, setAnswered] = useState({ choices, subject, answer: first });
  const state = useRef({ isAsking: false, isMounted: true }).current;
  const isStale = choices !== answered.choices || subject !== answered.subject;

  useEffect(
    () => () => {
      state.isMounted = false;
    },
    [state],
  );

  useEffect(() => {
    if (state.isAsking || !isStale) return;
    state.isAsking = true;
    ask(choices).then(
      (answer) => {
        state.isAsking = false;
        setAnswered({ choices, subject, answer });
      },
      (failure) => state.isMounted && fail(failure, answered.choices),
    );
  });
  return [answered.answer, isStale];
}
