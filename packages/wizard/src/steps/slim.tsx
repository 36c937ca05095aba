import { formatNumber, plural, sumOf, unique } from '@memfleet/base/files';
import { gives, type PlacedSection, withCell } from '@memfleet/slim';
import { sectionName } from '@memfleet/views/places';
import { bold, cyan, dim, green, type Line } from '@memfleet/views/text';
import { useState } from 'react';
import type { Slimming } from '../engine/slimming.ts';
import { bind } from '../ui/keys.tsx';
import { fit, useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { useLatest } from '../ui/use-latest.ts';
import { checkbox, clamp, useList } from '../ui/use-list.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const slimStep = defineStep({
  title: 'Slim',
  doing: 'Weighing the sections',
  help: [
    'Each spawn pays in full for CLAUDE.md, the rules and the imports. A brief is a copy of the sections that one subagent may need, at the end of its definition, where later spawns read it from the cache.',
    'A ✓ is a section that the subagent gets. Its brief lists the others, so that it can read them. The main thread gets everything, as it does today.',
    'Only "on demand" edits your instructions: the section moves to a file of its own, and a pointer takes its place.',
  ],
  load: ({ engine, choices }) => engine.slimming(choices),
  View: SlimView,
});

const CELL_WIDTH = 9;
const CHARS_WIDTH = 8;
const LEAST_NAME_WIDTH = 24;

function SlimView({ data }: { data: Slimming }) {
  const { engine, choices, choose, next } = useWizard();
  const { cut, width, height } = useLayout();
  const [{ sections, briefs }, isStale] = useLatest(
    data,
    async (latest) => (await engine.slimming(latest)) ?? data,
  );
  // The rows stay put under the cursor, also when a section moves.
  const [order] = useState(() => data.sections.map(({ id }) => id));
  const byId = new Map(sections.map((section) => [section.id, section]));
  const list = useList(order.flatMap((id) => byId.get(id) ?? []));
  const { current } = list;

  const names = unique(briefs.map(({ subagent }) => subagent));
  const [wantedColumn, setColumn] = useState(0);
  const column = clamp(wantedColumn, 0, names.length - 1);
  const name = names[column];
  const fitting = Math.min(
    names.length,
    Math.floor((width - LEAST_NAME_WIDTH - CHARS_WIDTH - 2) / CELL_WIDTH),
  );
  const shown = names
    .slice(clamp(column - Math.floor(fitting / 2), 0, names.length - fitting))
    .slice(0, fitting);
  const nameWidth = Math.min(2 * LEAST_NAME_WIDTH, width - CHARS_WIDTH - 2 - fitting * CELL_WIDTH);

  const cellOf = (section: PlacedSection | undefined, subagent = name) =>
    section?.subagents.find((one) => one.name === subagent);
  const drawCell = (section: PlacedSection, subagent: string) => {
    const cell = cellOf(section, subagent);
    const mark = cell ? (cell.gets ? '✓' : '·') : ' ';
    if (section === current && subagent === name) return cyan(fit(`[${mark}]`, CELL_WIDTH));
    return (cell?.gets ? green : dim)(fit(` ${mark}`, CELL_WIDTH));
  };
  const draw = (section: PlacedSection): Line => [
    fit(sectionName(section), nameWidth),
    `${formatNumber(section.chars).padStart(CHARS_WIDTH)} `,
    ...(hasMoved(section) ? [cyan(` ${section.place}`)] : shown.map((one) => drawCell(section, one))),
  ];

  const brief = briefs.find(({ subagent }) => subagent === name);
  const added = sumOf(briefs, (one) => one.linesAdded);
  const head = [
    [
      bold(
        briefs.some(({ isNew }) => isNew) ? 'Give each subagent a brief?' : "Renew the subagents' briefs?",
      ),
      added > 0 ? ` That adds ${plural(added, 'line')} to their definitions.` : '',
    ],
    brief
      ? [
          cyan(brief.subagent),
          `: size ${formatNumber(brief.before)} → ${formatNumber(brief.after)} chars, paid in full ${formatNumber(brief.before)} → `,
          green(formatNumber(brief.paidInFull)),
        ]
      : '',
    [checkbox(choices.onDemand ?? false), 'o Also move lookup material out of the instructions'],
    [
      dim(` ${fit('Section', nameWidth)}${'Chars'.padStart(CHARS_WIDTH)} `),
      ...shown.map((one) => (one === name ? cyan : dim)(`${fit(one, CELL_WIDTH - 1)} `)),
    ],
  ].map(cut);
  const foot = current
    ? [cut(dim(`${current.file}: ${cellOf(current)?.why ?? current.reason}${fateOf(current)}`))]
    : [];

  const key = `=${current?.id}`;
  const put = (place: string) => current && choose({ ...choices, to: { ...choices.to, [key]: place } });
  const toggle = () => {
    const cell = cellOf(current);
    if (!cell) return;
    // While the table is being updated, the effect of the last key press is only in the choices.
    const place = choices.to?.[key] ?? 'auto';
    const gets = (isStale ? gives(place, cell.name) : undefined) ?? cell.gets;
    put(withCell(place, cell.name, !gets));
  };
  const leave = (slim: boolean) => {
    choose(
      slim ? { ...choices, slim } : { ...choices, slim, onDemand: undefined, to: undefined, omit: undefined },
    );
    next();
  };

  return (
    <Screen
      rows={[...head, ...list.rows(height - head.length - foot.length, draw), ...foot]}
      status={isStale ? 'Updating…' : name && `Subagent ${column + 1} of ${names.length}`}
      keys={[
        bind('Enter', 'slim', () => leave(true)),
        bind('n', 'do not', () => leave(false)),
        list.keys,
        {
          keys: ['left', 'right'],
          hint: ['←→', 'subagent'],
          run: (press) => setColumn(column + (press.key === 'left' ? -1 : 1)),
        },
        bind('Space', 'give or spare', toggle),
        bind('s', 'all get it', () => put('keep')),
        bind('m', 'main only', () => put('main')),
        bind('d', 'on demand', () => put('demand')),
        { keys: ['o'], run: () => choose({ ...choices, onDemand: !choices.onDemand }) },
      ]}
    />
  );
}

const hasMoved = ({ place, subagents }: PlacedSection) => place !== 'keep' && subagents.length === 0;

function fateOf(section: PlacedSection): string {
  if (!hasMoved(section)) return '';
  return section.goesTo === section.file
    ? '. Stays there, no longer imported'
    : `. Goes to ${section.goesTo}`;
}
