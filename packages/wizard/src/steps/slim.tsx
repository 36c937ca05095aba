import { excerpt, formatNumber } from '@memfleet/files';
import type { PlacedSection } from '@memfleet/slim';
import { bar } from '@memfleet/views/bar';
import { sectionName } from '@memfleet/views/places';
import { bold, cyan, dim, green, type Line, yellow } from '@memfleet/views/text';
import { useState } from 'react';
import type { Slimming } from '../engine/slimming.ts';
import { bind } from '../ui/keys.tsx';
import { fit, useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { useLatest } from '../ui/use-latest.ts';
import { checkbox, useList } from '../ui/use-list.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const slimStep = defineStep({
  title: 'Slim',
  doing: 'Weighing the sections',
  help: [
    'Every subagent gets its own copy of CLAUDE.md, the rules and the imports, and here that is over the budget. Slimming moves the sections that a worker needs least, word for word, until the budget is met.',
    'main: the main thread still gets the section at each start, and subagents get a pointer. demand: both get a pointer. paths: it loads when an agent touches a matching file. keep: everybody gets it, as today.',
    'Hard rules stay where they are, whichever place their section gets. If you keep a section, another moves in its place.',
  ],
  load: ({ engine, choices }) => engine.slimming(choices),
  View: SlimView,
});

const BAR_WIDTH = 14;
const moves = ({ from, place }: PlacedSection) => from !== place;

function SlimView({ data }: { data: Slimming }) {
  const { engine, choices, choose, next } = useWizard();
  const { cut, width, height } = useLayout();
  const [{ sections, inherited }, isStale] = useLatest(
    data,
    async (latest) => (await engine.slimming(latest)) ?? data,
  );
  // What moves comes first, and the rows then stay put under the cursor.
  const [order] = useState(() =>
    data.sections.toSorted((a, b) => Number(moves(b)) - Number(moves(a))).map(({ id }) => id),
  );
  const byId = new Map(sections.map((section) => [section.id, section]));
  const list = useList(order.flatMap((id) => byId.get(id) ?? []));
  const { current } = list;

  const { before, after, budget } = inherited;
  const total = `${formatNumber(before)} → ${formatNumber(after)} chars`;
  const head = [
    [bold('Slim what subagents inherit?'), ' They keep every hard rule.'],
    [
      bar(after, budget, BAR_WIDTH),
      ' ',
      after > budget ? yellow(total) : green(total),
      ` in each spawn, of ${formatNumber(budget)}`,
    ],
    [checkbox(choices.onDemand ?? false), 'o Spare the main thread too, with pointers and scoped rules'],
    '',
  ].map(cut);
  const foot = current ? [cut(dim(`${current.file}: ${current.reason}${fateOf(current)}`))] : [];
  // Several agents often have sections of one name.
  const fileWidth = sections.some(({ file }) => file !== sections[0]?.file) ? Math.floor(width / 4) : 0;
  const draw = (section: PlacedSection): Line => [
    (moves(section) ? cyan : dim)(fit(excerpt(section.place, 14), 15)),
    fit(sectionName(section), width - 27 - fileWidth),
    dim(fileWidth > 0 ? ` ${fit(section.file, fileWidth - 1, 'start')}` : ''),
    formatNumber(section.chars).padStart(9),
  ];
  const put = (place: string) =>
    current && choose({ ...choices, to: { ...choices.to, [`=${current.id}`]: place } });
  const leave = (slim: boolean) => {
    choose(
      slim ? { ...choices, slim } : { ...choices, slim, onDemand: undefined, to: undefined, omit: undefined },
    );
    next();
  };

  return (
    <Screen
      rows={[...head, ...list.rows(height - head.length - foot.length, draw), ...foot]}
      status={isStale ? 'Updating…' : `${sections.filter(moves).length} of ${sections.length} sections move`}
      keys={[
        bind('Enter', 'slim', () => leave(true)),
        bind('n', 'do not', () => leave(false)),
        list.keys,
        bind('s', 'stays', () => put('keep')),
        bind('m', 'main only', () => put('main')),
        bind('d', 'on demand', () => put('demand')),
        { keys: ['o'], run: () => choose({ ...choices, onDemand: !choices.onDemand }) },
      ]}
    />
  );
}

function fateOf(section: PlacedSection): string {
  if (!moves(section)) return '';
  return section.goesTo === section.file
    ? '. Stays there, no longer imported'
    : `. Goes to ${section.goesTo}`;
}
