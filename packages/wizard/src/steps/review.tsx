import { plural } from '@memfleet/base/files';
import { bold, cyan, dim } from '@memfleet/views/text';
import { useState } from 'react';
import type { Review } from '../engine/review.ts';
import { bind } from '../ui/keys.tsx';
import { useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { usePager } from '../ui/use-pager.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const reviewStep = defineStep({
  title: 'Review',
  doing: 'Making the plan',
  help: [
    'This is everything that would change. Nothing has been written yet, and only y applies it. Any other way out keeps your choices for next time.',
    'The main thread is the agent that you talk to. "Memories that load" counts the entries of its index that reach it.',
    'Before it writes, memfleet keeps a copy of each file that it will change. If a write fails, it puts them all back. If an agent has changed one of them meanwhile, it stops. memfleet undo reverses the whole plan, even days later.',
  ],
  load: ({ engine, choices }) => engine.review(choices),
  View: ReviewView,
});

const PAGES = ['summary', 'files', 'diff'] as const;

function ReviewView({ data }: { data: Review }) {
  const { session, next } = useWizard();
  const { cut, height } = useLayout();
  const [shown, setShown] = useState(0);
  const pager = usePager(data[PAGES[shown] ?? 'summary'], height - 3);
  const leave = () => session.end({ isUpToDate: data.changes === 0 });
  if (data.changes === 0)
    return (
      <Screen rows={pager.rows} status={pager.status} keys={[bind('Enter', 'leave', leave), pager.keys]} />
    );

  const turnTo = (page: number) => {
    setShown(page % PAGES.length);
    pager.toTop();
  };
  const tabs = ['Summary', plural(data.changes, 'file'), 'Diff'].map((title, index) =>
    index === shown ? cyan(`[${title}]`) : dim(` ${title} `),
  );
  return (
    <Screen
      rows={[cut(tabs), ...pager.rows, cut(''), cut(bold('Apply this plan? (y/N)'))]}
      status={pager.status}
      keys={[
        { keys: ['y', 'Y'], hint: ['y', 'apply'], run: next },
        { keys: ['enter', 'n', 'N'], hint: ['Enter', 'leave, and change nothing'], run: leave },
        {
          keys: ['tab', 'right', 'left'],
          hint: ['Tab', `see the ${PAGES[(shown + 1) % PAGES.length]}`],
          run: ({ key }) => turnTo(shown + (key === 'left' ? PAGES.length - 1 : 1)),
        },
        bind('d', 'diff', () => turnTo(PAGES.indexOf('diff'))),
        pager.keys,
      ]}
    />
  );
}
