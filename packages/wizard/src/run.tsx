import { isDeepStrictEqual } from 'node:util';
import { claimHistory } from '@memfleet/history';
import { environmentOf } from '@memfleet/model';
import { type Failure, failureOf } from '@memfleet/views/failure';
import { App } from './app.tsx';
import { withoutUnsetChoices } from './choices.ts';
import type { Applied, EngineStart } from './engine/engine.ts';
import { startEngine } from './engine/thread.ts';
import { forgetChoices, readSavedChoices, saveChoices, savedChoicesFile } from './saved-choices.ts';
import { type WizardExit, WizardSession } from './session.ts';
import { show } from './show.tsx';

export interface Outcome extends WizardExit {
  applied?: Applied;
  lintCounts?: string;
  /** There are choices to offer again next time. */
  isSaved: boolean;
}

/** Runs the wizard on this process's terminal. `flags` are the first choices. */
export async function runWizard(start: EngineStart, flags: object): Promise<Outcome> {
  const given = withoutUnsetChoices(flags);
  const { stateDir } = environmentOf(start.variables);
  const file = savedChoicesFile(stateDir, start.root);
  const saved = readSavedChoices(file);
  const thread = startEngine(start, (activity) => session.onActivity(activity));
  const session = new WizardSession(thread.engine, given);

  const close = show(<App session={session} saved={saved} />, {
    quit: () => session.end(),
    crash: (error) => session.end({ failure: failureOf(error) }),
  });

  const unlessCrashed = <Result,>(result: Result | Promise<Result>) => Promise.race([result, thread.crash]);
  const asFailure = (failure: Failure) => ({ failure });
  const exit = await unlessCrashed(session.ended).catch(asFailure);
  const result: Pick<Outcome, 'applied' | 'failure'> = await unlessCrashed(session.applying).then(
    (applied) => ({ applied }),
    asFailure,
  );

  close();
  await thread.stop();

  const choices = withoutUnsetChoices(session.choices);
  const isSaved = !result.applied && !isDeepStrictEqual(choices, given);
  if (isSaved) {
    await claimHistory(stateDir, start.root);
    saveChoices(file, choices);
  } else if (saved && (result.applied || session.declinedSaved)) forgetChoices(file);
  return { ...exit, ...result, lintCounts: session.lintCounts, isSaved };
}
