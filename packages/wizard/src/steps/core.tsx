import { excerpt, formatNumber, listOf, plural } from '@memfleet/base/files';
import type { CorePassage } from '@memfleet/distill';
import { MIN_BUDGET } from '@memfleet/model';
import { bar } from '@memfleet/views/bar';
import { bold, dim, green, type Line, yellow } from '@memfleet/views/text';
import { useMemo, useState } from 'react';
import { withItem } from '../choices.ts';
import type { CorePreview, Cores } from '../engine/cores.ts';
import { bind } from '../ui/keys.tsx';
import { fit, useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { useLatest } from '../ui/use-latest.ts';
import { useList } from '../ui/use-list.ts';
import { usePager } from '../ui/use-pager.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const coreStep = defineStep({
  title: 'Core',
  doing: 'Distilling the personas',
  help: [
    'A hook can print 10,000 chars at most, so a larger persona is sent as a core: its own sentences, word for word, with identity and hard rules first. The agent is told where to read the rest. Your files are not shortened.',
    'The list starts with the passages marked ·, which are left to be read on demand. + is in the core, and Tab shows its text. Pin one to keep it in, or drop one to make room. A hard rule is left out only if you drop it.',
    'Full delivery sends every line, over as many hooks as it takes. Subagents get none of it either way. The budget and full delivery apply to all agents.',
  ],
  load: ({ engine, choices }) => engine.cores(choices),
  View: CoreView,
});

const BAR_WIDTH = 14;
const BUDGET_STEP = 500;
const DETAIL_ROWS = 4;
const ROLES: Partial<Record<CorePassage['role'], string>> = {
  rule: 'hard rule',
  name: 'name',
  identity: 'identity',
  voice: 'voice',
  pinned: 'pinned',
  dropped: 'dropped',
  filler: 'filler',
};

function CoreView({ data: { groups, first } }: { data: Cores }) {
  const { engine, choices, choose, next } = useWizard();
  const { cut, wrap, width, height } = useLayout();
  const [shown, setShown] = useState(0);
  const [wantsPassages, setWantsPassages] = useState(true);
  const [core, isStale] = useLatest(first, (latest) => engine.core(latest, groups[shown] as string[]), shown);

  const head = [
    [
      bold(`What ${listOf(core.agents, 2)} will be sent`),
      dim(groups.length > 1 ? `  (${shown + 1} of ${groups.length})` : ''),
    ],
    meterView(core),
    '',
  ].map(cut);
  const pager = usePager(
    useMemo(() => core.text.split('\n'), [core.text]),
    height - head.length,
  );
  // What is left out comes first, since that is what there is to decide. The order holds while the user pins.
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is set once for each agent
  const leftOut = useMemo(
    () => new Set(core.passages.filter(({ isKept }) => !isKept).map(({ id }) => id)),
    [core.agents.join()],
  );
  const list = useList(
    core.passages.toSorted((a, b) => Number(leftOut.has(b.id)) - Number(leftOut.has(a.id))),
  );
  const passage = wantsPassages ? list.current : undefined;

  const isPinned = (id: string) => choices.pin?.includes(id);
  const isDropped = (id: string) => choices.drop?.includes(id);
  const mark = (id: string, as: 'pin' | 'drop') =>
    choose({
      ...choices,
      pin: withItem(choices.pin, id, as === 'pin' && !isPinned(id)),
      drop: withItem(choices.drop, id, as === 'drop' && !isDropped(id)),
    });
  const isFull = choices.full ?? (choices.budget ? false : core.full);
  const budget = choices.budget ?? core.budget;

  const draw = ({ id, text, role, isKept }: CorePassage): Line => {
    const label = isPinned(id) ? 'pinned' : isDropped(id) ? 'dropped' : (ROLES[role] ?? '');
    const words = fit(excerpt(text, width), width - 14);
    return isKept ? [green('+ '), fit(label, 10), words] : dim(`· ${fit(label, 10)}${words}`);
  };
  const body = passage
    ? [
        ...list.rows(height - head.length - DETAIL_ROWS - 1, draw),
        cut(dim('┄'.repeat(width))),
        cut([bold(passage.source), dim(` ${passage.heading}, ${plural(passage.text.length, 'char')}`)]),
        ...wrap(excerpt(passage.text, width * DETAIL_ROWS)),
      ]
    : pager.rows;
  const position = passage ? `${list.index + 1} of ${core.passages.length}` : pager.status;

  return (
    <Screen
      rows={[...head, ...body]}
      status={isStale ? 'Updating…' : position}
      keys={[
        bind('Enter', 'next', next),
        passage ? list.keys : pager.keys,
        core.passages.length > 0 &&
          bind('Tab', passage ? 'the text' : 'pin or drop', () => setWantsPassages(!passage)),
        passage && bind('p', isPinned(passage.id) ? 'unpin' : 'pin', () => mark(passage.id, 'pin')),
        passage && bind('d', isDropped(passage.id) ? 'put back' : 'drop', () => mark(passage.id, 'drop')),
        // Passing a budget is the only way to override full delivery from the config or an earlier run.
        bind('f', isFull ? 'send a core' : 'send in full', () =>
          choose({
            ...choices,
            full: isFull ? undefined : true,
            budget: isFull && !choices.full ? budget : undefined,
          }),
        ),
        !isFull && {
          keys: ['+', '=', '-'],
          hint: ['+-', 'budget'],
          run: ({ key }) =>
            choose({
              ...choices,
              budget: Math.max(MIN_BUDGET, budget + (key === '-' ? -BUDGET_STEP : BUDGET_STEP)),
            }),
        },
        groups.length > 1 && {
          keys: ['left', 'right'],
          hint: ['←→', 'agent'],
          run({ key }) {
            setShown((shown + (key === 'right' ? 1 : groups.length - 1)) % groups.length);
            pager.toTop();
            list.moveTo(0);
          },
        },
      ]}
    />
  );
}

function meterView({ as, chars, hooks, budget, full, spills, passages }: CorePreview): Line {
  if (full) return [green('In full: '), `${formatNumber(chars)} chars in ${plural(hooks, 'hook')}.`];
  const kept = passages.filter(({ isKept }) => isKept).length;
  const share =
    as === 'live'
      ? 'It fits whole.'
      : passages.length > 0
        ? `${kept} of ${passages.length} passages.`
        : 'Edited by hand, so kept.';
  return [
    bar(chars, budget, BAR_WIDTH),
    ` ${formatNumber(chars)} of ${formatNumber(budget)} chars${hooks > 1 ? `, ${hooks} hooks` : ''}. `,
    spills ? yellow('Rules and pins alone are over.') : share,
  ];
}
