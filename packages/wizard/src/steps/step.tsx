import type { ReactNode } from 'react';
import type { WizardSession } from '../session.ts';

interface StepSpec<Data> {
  title: string;
  /** Shown while it loads. */
  doing: string;
  help: string[];
  /** Gives undefined where there is nothing to decide, and the step is then skipped. */
  load(session: WizardSession): Promise<Data | undefined>;
  View(props: { data: Data }): ReactNode;
}

export interface Step extends Pick<StepSpec<unknown>, 'title' | 'doing' | 'help'> {
  open(session: WizardSession): Promise<ReactNode | undefined>;
}

export function defineStep<Data>({ load, View, ...texts }: StepSpec<Data>): Step {
  return {
    ...texts,
    async open(session) {
      const data = await load(session);
      return data === undefined ? undefined : <View data={data} />;
    },
  };
}
