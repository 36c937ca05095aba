import type { Failure } from '@memfleet/views/failure';
import { createContext, useContext } from 'react';
import type { Choices } from '../choices.ts';
import type { Engine } from '../engine/engine.ts';
import type { WizardSession } from '../session.ts';

export interface Wizard {
  session: WizardSession;
  engine: Engine;
  choices: Choices;
  choose(choices: Choices): void;
  next(): void;
  /** Shows why a choice cannot be planned, and takes it back. */
  fail(failure: Failure, lastGood: Choices): void;
}

export const WizardContext = createContext<Wizard | undefined>(undefined);
export const useWizard = (): Wizard => useContext(WizardContext) as Wizard;
