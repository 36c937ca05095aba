import { excerpt, formatNumber, sumOf } from '@memfleet/base/files';
import { bar } from '@memfleet/views/bar';
import { table } from '@memfleet/views/table';
import { bold, dim, indented, type Line, yellow } from '@memfleet/views/text';
import { branch } from '@memfleet/views/tree';
import { withItem } from '../choices.ts';
import type { ImportRow, Imports, SpawnCost } from '../engine/imports.ts';
import { bind } from '../ui/keys.tsx';
import { fit, useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { useLatest } from '../ui/use-latest.ts';
import { checkbox, useList } from '../ui/use-list.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const importsStep = defineStep({
  title: 'Imports',
  doing: 'Reading the imports',
  help: [
    'Every subagent gets its own copy of each file that a CLAUDE.md imports with @. That is right for conventions, and a waste for a persona.',
    'A ticked import becomes a plain path that an agent can follow when it needs to. The main thread still gets the file at the start of each session, through a hook.',
    'A § is a persona section written into a CLAUDE.md. Ticking it moves it to a file of its own, which is then treated the same way.',
    'Personas and memory files are ticked to begin with. [-] marks one that has to stay, and the reason is shown below the list.',
  ],
  load: ({ engine, choices }) => engine.imports(choices),
  View: ImportsView,
});

const COST_ROWS = 4;
const BAR_WIDTH = 20;
type Choice = NonNullable<ImportRow['choice']>;

function ImportsView({ data: { rows, ...data } }: { data: Imports }) {
  const { engine, choices, choose, next } = useWizard();
  const { cut, wrap, width, height } = useLayout();
  const [costs, isStale] = useLatest(data.costs, (latest) => engine.spawnCosts(latest));
  const list = useList(rows, ({ choice }) => choice !== undefined);
  const current = list.current?.choice as Choice;

  const moves = ({ id, movesByDefault, lockedBecause }: Choice) =>
    !lockedBecause && (choices.move?.includes(id) || (movesByDefault && !choices.keep?.includes(id)));
  function toggle() {
    const { id, movesByDefault } = current;
    const isOverruled = moves(current) === movesByDefault;
    choose({
      ...choices,
      move: withItem(choices.move, id, isOverruled && !movesByDefault),
      keep: withItem(choices.keep, id, isOverruled && movesByDefault),
    });
  }

  const draw = ({ label, chars, choice }: ImportRow, index: number): Line => {
    const lines = branch(rows, index);
    return [
      choice ? (choice.lockedBecause ? '[-] ' : checkbox(moves(choice))) : '    ',
      dim(lines),
      fit(label, width - 27 - lines.length, 'start'),
      formatNumber(chars).padStart(9),
      dim(`  ${choice?.kind ?? ''}`),
    ];
  };
  const head = wrap([bold('Tick what subagents can do without.'), ' The main thread still gets it.']);
  const about = current.lockedBecause
    ? yellow(`It has to stay: ${current.lockedBecause}.`)
    : dim(`Why it counts as ${current.kind}: ${current.reason}.`);
  const foot = [about, ...(height >= 14 ? ['', ...costsView(costs, COST_ROWS)] : costsView(costs, 1))].map(
    cut,
  );
  return (
    <Screen
      rows={[...head, ...list.rows(height - head.length - foot.length, draw), ...foot]}
      status={isStale ? 'Updating…' : undefined}
      keys={[bind('Enter', 'next', next), list.keys, !current.lockedBecause && bind('Space', 'tick', toggle)]}
    />
  );
}

function costsView(agents: SpawnCost[], most: number): Line[] {
  const mean = (key: 'before' | 'after') => Math.round(sumOf(agents, (agent) => agent[key]) / agents.length);
  const shown =
    agents.length > most
      ? [
          ...agents.slice(0, most - 1),
          { name: `mean of ${agents.length}`, before: mean('before'), after: mean('after') },
        ]
      : agents;
  const largest = Math.max(1, ...shown.flatMap(({ before, after }) => [before, after]));
  const rows = shown.map(({ name, before, after }): Line[] => [
    excerpt(name, 20),
    formatNumber(before),
    '→',
    formatNumber(after),
    bar(after, largest, BAR_WIDTH),
  ]);
  return [
    [bold('Chars in each spawn'), dim(', today → with these choices')],
    ...indented(table(rows, [1, 3])),
  ];
}
