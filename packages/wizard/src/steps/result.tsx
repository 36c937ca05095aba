import { type Failure, failureView } from '@memfleet/views/failure';
import { bold, cyan, green } from '@memfleet/views/text';
import { useState } from 'react';
import type { Checkup } from '../engine/checkup.ts';
import type { FollowUp } from '../session.ts';
import { bind } from '../ui/keys.tsx';
import { useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { checkbox } from '../ui/use-list.ts';
import { usePager } from '../ui/use-pager.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const resultStep = defineStep({
  title: 'Result',
  doing: 'Applying the plan. If you quit now, that is finished first',
  help: [
    'The plan is applied, and this is what memfleet lint says about the result. Running agents keep their old context until a new session or /compact.',
    'The probe starts your own claude against a recorder on this machine, and checks that what it sends is what memfleet expects. It spends no tokens.',
    'The CI set-up writes a config and a GitHub workflow that lints each pull request, and asks where that installs memfleet from. Both start once you leave, and both ask first.',
  ],
  async load(session) {
    session.applying = session.engine.apply();
    await session.applying.catch((failure) => {
      session.applying = undefined;
      throw failure;
    });
    // The apply has succeeded, so a failure of lint is only shown.
    const checkup = await session.engine.checkup().catch(
      (failure: Failure): Checkup => ({
        findings: failureView(failure),
        counts: 'It could not run.',
        hasClient: false,
        hasWorkflow: true,
      }),
    );
    session.lintCounts = checkup.counts;
    return checkup;
  },
  View: ResultView,
});

function ResultView({ data }: { data: Checkup }) {
  const { session } = useWizard();
  const { cut, height } = useLayout();
  const [followUps, setFollowUps] = useState<FollowUp[]>([]);
  const offers = [
    ...(data.hasClient
      ? [
          {
            key: 'p',
            id: 'probe',
            hint: 'probe',
            text: 'Check it against your own claude. This spends no tokens.',
          } as const,
        ]
      : []),
    ...(data.hasWorkflow
      ? []
      : [
          {
            key: 'c',
            id: 'init',
            hint: 'lint in CI',
            text: 'Set up lint in CI, with a GitHub workflow.',
          } as const,
        ]),
  ];
  const head = [[green('Done.'), ' memfleet undo takes it back.'], '', bold('Lint on the result')].map(cut);
  const foot =
    offers.length > 0
      ? [
          '',
          bold('Next, if you like'),
          ...offers.map(({ key, id, text }) => [checkbox(followUps.includes(id)), cyan(key), ` ${text}`]),
        ].map(cut)
      : [];
  const pager = usePager(data.findings, height - head.length - foot.length);
  const toggle = (id: FollowUp) =>
    setFollowUps(
      offers.map((offer) => offer.id).filter((other) => followUps.includes(other) !== (other === id)),
    );
  return (
    <Screen
      rows={[...head, ...pager.rows, ...foot]}
      status={pager.status}
      keys={[
        bind('Enter', followUps.length > 0 ? 'go on' : 'finish', () => session.end({ followUps })),
        pager.keys,
        ...offers.map(({ key, id, hint }) => bind(key, hint, () => toggle(id))),
      ]}
    />
  );
}
