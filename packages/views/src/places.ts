import { excerpt, formatNumber, groupBy, plural, sumOf } from '@memfleet/files';
import type { PlacedSection } from '@memfleet/slim';
import type { ReportSection } from './document.ts';
import { table } from './table.ts';
import { bold, cyan, dim, indented, type Line } from './text.ts';

/** With the columns before it, a row fits 100 columns. */
const LONGEST_NAME = 48;

/** Its last two headings, which are enough for --keep and --to. */
export const sectionName = ({ headings }: PlacedSection): string => {
  const [own = '(opening)', parent] = headings.toReversed();
  return excerpt(
    parent && parent.length + own.length < LONGEST_NAME - 3 ? `${parent} > ${own}` : own,
    LONGEST_NAME,
  );
};

/** Each section with its size, place and reason, by file. Without `all`, only those that move. */
export function placesView(sections: PlacedSection[], all: boolean): Line[] {
  const shown = sections.filter(({ from, place }) => from !== place || (all && from === 'keep'));
  const rows = shown.map((section): Line[] => {
    const { chars, ruleChars, from, place, reason } = section;
    const moves = from !== place;
    return [
      formatNumber(chars),
      moves && ruleChars > 0 ? formatNumber(ruleChars) : '',
      moves ? cyan(place) : dim(place),
      sectionName(section),
      dim(reason),
    ];
  });
  const [head = '', ...lines] = table(
    [['Chars', 'Stay', 'Place', 'Section', 'Why'].map(dim), ...rows],
    [0, 1],
  );
  if (lines.length === 0) return [];
  return [
    [
      bold('Sections'),
      dim('  keep: everybody; main: the main thread; demand: behind a pointer. Hard rules stay.'),
    ],
    ...indented([head]),
    ...shown.flatMap(({ file }, index) => [
      ...(file === shown[index - 1]?.file ? [] : [file]),
      ...indented([lines[index] as Line]),
    ]),
  ];
}

/** For `report --sections`. */
export function sizesSection(sections: PlacedSection[]): ReportSection {
  const parts = [...groupBy(sections, ({ file }) => file)].flatMap(([file, own]) => [
    {
      heading: file,
      aside: `${formatNumber(sumOf(own, ({ chars }) => chars))} chars in ${plural(own.length, 'section')}`,
    },
    {
      table: [
        ['Chars', 'Rules', 'Place', 'Section', 'Taken for'],
        ...own.map((section) => [
          formatNumber(section.chars),
          section.ruleChars > 0 ? formatNumber(section.ruleChars) : '',
          section.place,
          sectionName(section),
          section.reason,
        ]),
      ],
      alignRight: [0, 1],
    },
  ]);
  return { parts: parts.length > 0 ? parts : [{ legend: 'No instruction file of the repo loads.' }] };
}
