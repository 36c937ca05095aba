import { isDeepStrictEqual } from 'node:util';
import type { Failure } from '@memfleet/views/failure';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Choices, withoutUnsetChoices } from './choices.ts';
import type { WizardSession } from './session.ts';
import { coreStep } from './steps/core.tsx';
import { diagnosisStep } from './steps/diagnosis.tsx';
import { fleetStep } from './steps/fleet.tsx';
import { importsStep } from './steps/imports.tsx';
import { memoryStep } from './steps/memory/memory.tsx';
import { resultStep } from './steps/result.tsx';
import { reviewStep } from './steps/review.tsx';
import { slimStep } from './steps/slim.tsx';
import { type Frame, FrameContext } from './ui/frame-context.ts';
import { Keyboard } from './ui/keys.tsx';
import { Busy, Failed, Resume } from './ui/notices.tsx';
import { type Wizard, WizardContext } from './ui/wizard-context.ts';

const STEPS = [fleetStep, diagnosisStep, memoryStep, importsStep, coreStep, slimStep, reviewStep, resultStep];
const TITLES = STEPS.map(({ title }) => title);
const RESUME = -1;

interface Page {
  position: number;
  view: ReactNode;
  /** Where Esc leads. */
  backTo?: number;
}

/** Moves between the steps, and holds the choices. */
export function App({ session, saved }: { session: WizardSession; saved: Choices | undefined }) {
  const given = useRef(session.choices).current;
  const [choices, setChoices] = useState(given);
  const [page, setPage] = useState<Page>({ position: 0, view: null });
  const first = saved ? RESUME : 0;

  function choose(made: Choices) {
    session.choices = made;
    setChoices(made);
  }

  async function offer(earlier: Choices) {
    setPage({ position: 0, view: <Busy doing="Reading your saved choices" /> });
    // A fleet that cannot be loaded fails in the first step, with its cause.
    const valid = await session.engine.stillValid(earlier).catch(() => earlier);
    const resume = (resumes: boolean) => {
      session.declinedSaved = !resumes;
      choose(resumes ? { ...valid, ...given } : given);
      go(0, 1);
    };
    const isWhole = isDeepStrictEqual(valid, withoutUnsetChoices(earlier));
    setPage({ position: 0, view: <Resume saved={valid} isWhole={isWhole} onAnswer={resume} /> });
  }

  async function go(position: number, direction: 1 | -1): Promise<void> {
    const step = STEPS[position];
    if (!step) return offer(saved ?? {});
    const backTo = position > first ? position - 1 : undefined;
    setPage({ position, view: <Busy doing={step.doing} /> });
    try {
      const view = await step.open(session);
      if (view === undefined) return await go(position + direction, direction);
      // Once the plan is applied, only `memfleet undo` goes back.
      setPage({ position, view, backTo: step === resultStep ? undefined : backTo });
    } catch (failure) {
      setPage({ position, view: <Failed failure={failure as Failure} />, backTo });
    }
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: the wizard starts once
  useEffect(() => void go(first, 1), []);

  const { position, view, backTo } = page;
  const frame: Frame = {
    titles: TITLES,
    position,
    help: STEPS[position]?.help ?? [],
    back: backTo === undefined ? undefined : () => go(backTo, -1),
    quit: () => session.end(),
  };
  const wizard: Wizard = {
    session,
    engine: session.engine,
    choices,
    choose,
    next: () => go(position + 1, 1),
    fail(failure, lastGood) {
      choose(lastGood);
      setPage({ position, view: <Failed failure={failure} />, backTo: position });
    },
  };
  return (
    <WizardContext value={wizard}>
      <FrameContext value={frame}>
        <Keyboard>{view}</Keyboard>
      </FrameContext>
    </WizardContext>
  );
}
