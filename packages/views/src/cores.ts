import { excerpt, formatNumber, listOf, plural, sumOf } from '@memfleet/base/files';
import type { Delivered } from '@memfleet/distill';
import { table } from './table.ts';
import { bold, dim, indented, type Line, sections } from './text.ts';

/** What each core keeps and what it leaves to be read on demand: by section, or in one line. */
export function coresView(delivered: Delivered[], bySection: boolean): Line[] {
  const cores = delivered.filter((core) => core.sections.length > 0);
  const lineOf = ({ agents, sections: all }: Delivered): Line => [
    bold(`Core of ${listOf(agents)}`),
    ` keeps ${formatNumber(sumOf(all, ({ keptChars }) => keptChars))} of ${formatNumber(sumOf(all, ({ chars }) => chars))} chars,`,
    ` with ${plural(
      sumOf(all, ({ hardRules }) => hardRules),
      'hard rule',
    )}.`,
  ];
  if (!bySection) return cores.length > 0 ? [...cores.map(lineOf), dim('--diff shows each by section.')] : [];
  return sections(
    cores.map((core) => {
      const rows = core.sections.map(({ source, heading, chars, keptChars, hardRules }): Line[] => [
        formatNumber(keptChars),
        formatNumber(chars - keptChars),
        hardRules > 0 ? String(hardRules) : '',
        [dim(`${source} `), excerpt(heading, 60)],
      ]);
      return [
        lineOf(core),
        ...indented(table([['Kept', 'On demand', 'Hard rules', 'Section'].map(dim), ...rows], [0, 1, 2])),
      ];
    }),
  );
}
