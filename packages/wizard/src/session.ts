import type { Failure } from '@memfleet/views/failure';
import type { Choices } from './choices.ts';
import type { Activity, Applied, Engine } from './engine/engine.ts';

export type FollowUp = 'probe' | 'init';

/** How the user left. */
export interface WizardExit {
  failure?: Failure;
  /** The plan was empty. */
  isUpToDate?: boolean;
  /** What to run next in the plain terminal. */
  followUps?: FollowUp[];
  /** There was no fleet, and they took one of the two offers. */
  instead?: { command: 'demo' } | { command: 'port'; source: string };
}

/** The state that lasts from one screen to the next. */
export class WizardSession {
  readonly engine: Engine;
  readonly ended: Promise<WizardExit>;
  choices: Choices;
  /** Whoever ends the session waits for this, so that Ctrl-C never cuts an apply short. */
  applying: Promise<Applied> | undefined;
  lintCounts: string | undefined;
  declinedSaved = false;
  /** For the undo key. It is kept here so that undo still works after a visit to another step. */
  readonly ownerHistory: { said: string; before: [key: string, owners: string[] | undefined][] }[] = [];
  onActivity: (activity: Activity) => void = () => {};
  end: (exit?: WizardExit) => void = () => {};

  constructor(engine: Engine, choices: Choices) {
    this.engine = engine;
    this.choices = choices;
    this.ended = new Promise((resolve) => {
      this.end = (exit = {}) => resolve(exit);
    });
  }
}
