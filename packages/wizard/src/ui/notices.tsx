import { plural, sumOf } from '@memfleet/base/files';
import { bar } from '@memfleet/views/bar';
import { type Failure, failureView } from '@memfleet/views/failure';
import { bold, type Line } from '@memfleet/views/text';
import { useEffect, useMemo, useState } from 'react';
import type { Choices } from '../choices.ts';
import type { Activity } from '../engine/engine.ts';
import { bind } from './keys.tsx';
import { useLayout } from './layout.tsx';
import { Screen } from './screen.tsx';
import { usePager } from './use-pager.ts';
import { useWizard } from './wizard-context.ts';

const BAR_WIDTH = 30;

export function Busy({ doing }: { doing: string }) {
  const { session } = useWizard();
  const { wrap } = useLayout();
  const [activity, setActivity] = useState<Activity>();
  useEffect(() => {
    session.onActivity = setActivity;
  }, [session]);

  const { label, done = 0, total = 0 } = activity ?? {};
  const progress: Line =
    done < total ? [`${label} `, bar(done, total, BAR_WIDTH), `${Math.floor((done / total) * 100)}%`] : '';
  return <Screen rows={wrap(`${doing}…`, '', progress)} keys={[]} />;
}

export function Failed({ failure }: { failure: Failure }) {
  const { session } = useWizard();
  const { height } = useLayout();
  const pager = usePager(
    useMemo(() => failureView(failure), [failure]),
    height,
  );
  const leave = () => session.end({ failure });
  return (
    <Screen
      rows={pager.rows}
      status={pager.status}
      keys={[pager.keys, bind('Enter', 'leave', leave), bind('q', 'quit', leave)]}
    />
  );
}

interface ResumeProps {
  saved: Choices;
  /** All of the saved choices are still valid. */
  isWhole: boolean;
  onAnswer(resumes: boolean): void;
}

export function Resume({ saved, isWhole, onAnswer }: ResumeProps) {
  const { wrap } = useLayout();
  const count = (...lists: (object | undefined)[]) => sumOf(lists, (list = {}) => Object.keys(list).length);
  const made = [
    count(saved.agent, saved.addAgent, saved.rename) > 0 || saved.layout ? 'who the agents are' : '',
    saved.owners ? `the owners of ${plural(count(saved.owners), 'memory', 'memories')}` : '',
    saved.mainOnly || saved.compact || saved.shared ? 'how memory is delivered' : '',
    count(saved.move, saved.keep) > 0
      ? `what becomes of ${plural(count(saved.move, saved.keep), 'import')}`
      : '',
    count(saved.pin, saved.drop) > 0 || saved.budget || saved.full ? 'what goes into the cores' : '',
  ].filter(Boolean);
  return (
    <Screen
      rows={wrap(
        bold('You left the wizard last time without applying anything.'),
        '',
        made.length > 0 ? 'You had chosen:' : 'Your choices were saved.',
        ...made.map((what) => `  • ${what}`),
        ...(isWhole ? [] : ['', 'Those about agents or files that have gone since are left out.']),
      )}
      keys={[
        bind('Enter', 'go on with these choices', () => onAnswer(true)),
        bind('n', 'start afresh', () => onAnswer(false)),
      ]}
    />
  );
}
