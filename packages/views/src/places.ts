import {
  excerpt,
  formatNumber,
  groupBy,
  listOf,
  plural,
  shellWord,
  sumOf,
  unique,
} from '@memfleet/base/files';
import type { BriefOutcome, PlacedSection, SlimPlan, UnusedPart } from '@memfleet/slim';
import type { ReportSection } from './document.ts';
import { cutTable, table } from './table.ts';
import { bold, cyan, dim, indented, type Line, sections as paragraphs } from './text.ts';

const LONGEST_NAME = 40;
const MOST_BRIEFS = 20;
const LEFT_OUT = 'Left out of some briefs';

/** Its last two headings, which are enough for --keep and --to. */
export const sectionName = ({ headings, file }: PlacedSection): string => {
  const [own = `${file.split('/').at(-1)} (opening)`, parent] = headings.toReversed();
  return excerpt(
    parent && parent.length + own.length < LONGEST_NAME - 3 ? `${parent} > ${own}` : own,
    LONGEST_NAME,
  );
};

/** Names the subagents that get the section or those that do not, whichever list is shorter. */
function whoGets({ subagents, place }: PlacedSection): string {
  const names = (gets: boolean) => subagents.flatMap((one) => (one.gets === gets ? one.name : []));
  const [given, spared] = [names(true), names(false)];
  if (subagents.length === 0 && place !== 'keep') return place === 'demand' ? 'on demand' : place;
  if (spared.length === 0) return 'all';
  if (given.length === 0) return 'none';
  return given.length <= spared.length ? listOf(given, 2) : `all but ${listOf(spared, 2)}`;
}

export function briefsView(briefs: BriefOutcome[], all: boolean): Line[] {
  if (briefs.length === 0) return [];
  const isTwice = ({ subagent }: BriefOutcome) =>
    briefs.filter((one) => one.subagent === subagent).length > 1;
  const rows = (all ? briefs : briefs.slice(0, MOST_BRIEFS)).map((brief) => [
    isTwice(brief) ? `${brief.subagent} (of ${listOf(brief.agents, 1)})` : brief.subagent,
    `${formatNumber(brief.before)} → ${formatNumber(brief.after)}`,
    `${formatNumber(brief.before)} → ${formatNumber(brief.paidInFull)}`,
    [
      brief.spared.length > 0 && plural(brief.spared.length, 'section'),
      brief.indexChars > 0 && 'the memory index',
    ]
      .filter(Boolean)
      .join(', ') || dim('nothing'),
    formatNumber(brief.linesAdded),
  ]);
  const more = briefs.length - rows.length;
  return [
    [bold('Briefs'), dim('  chars of instructions in one spawn')],
    ...indented([
      ...table(
        [['Subagent', 'Size', 'Paid in full', 'No longer gets', 'Lines added'].map(dim), ...rows],
        [1, 2, 4],
      ),
      ...(more > 0 ? [dim(`… and ${more} more, with --diff`)] : []),
      dim(
        'A brief is read from the cache, at a tenth of the price, while its type was spawned in the last five minutes.',
      ),
    ]),
  ];
}

/** The sections that somebody does not get, or with `all` every one, by file. */
function sectionRows(sections: PlacedSection[], all: boolean) {
  const shown = sections.filter(({ place }) => all || place !== 'keep');
  const byName = groupBy(shown, sectionName);
  const labelOf = (section: PlacedSection) => {
    const name = sectionName(section);
    const isInOtherFile = byName.get(name)?.some(({ file }) => file !== section.file);
    return isInOtherFile ? `${name} (${section.file.split('/').slice(-2).join('/')})` : name;
  };
  return [...groupBy(shown, ({ file }) => file)].flatMap(([file, own]) => {
    const [first] = own as [PlacedSection];
    const row = (name: string, some: PlacedSection[], one: PlacedSection) => ({
      name,
      chars: formatNumber(sumOf(some, ({ chars }) => chars)),
      who: cyan(whoGets(one)),
      why: dim(one.reason),
    });
    const isWhole = own.length > 1 && own.length === sections.filter((one) => one.file === file).length;
    if (!all && isWhole && unique(own.map(({ place }) => place)).length === 1)
      return [row(excerpt(file, LONGEST_NAME + 8), own, first)];
    return own.map((section) => row(labelOf(section), [section], section));
  });
}

function sectionsView(sections: PlacedSection[], all: boolean): Line[] {
  const rows = sectionRows(sections, all).map(({ name, chars, who, why }) => [
    name,
    chars.padStart(6),
    who,
    why,
  ]);
  if (rows.length === 0) return [];
  return cutTable(
    all ? 'Sections' : LEFT_OUT,
    [['Section', ' Chars', 'Who gets it', 'Why'].map(dim), ...rows],
    all,
  );
}

/** For a screen that wraps its lines, where the table is too wide. */
export function leftOutList(sections: PlacedSection[]): Line[] {
  const items = sectionRows(sections, false).map(({ name, chars, who, why }) => [
    `  • ${name}, ${chars} chars. Who gets it: `,
    who,
    '. Why: ',
    why,
  ]);
  return items.length > 0 ? [bold(LEFT_OUT), ...items] : [];
}

export function unusedView(unused: UnusedPart[]): Line[] {
  const rows = unused.map(({ subagent, part, chars, evidence }) => [
    `--drop ${shellWord(`${subagent}=${part}`)}`,
    `${formatNumber(chars)} chars a spawn`,
    dim(evidence),
  ]);
  return cutTable(
    'Never used, by the transcripts. Take one away with `memfleet slim` and its flag',
    rows,
    true,
  );
}

/** `all` shows every row. */
export const slimView = (
  { briefs, sections, unused }: Pick<SlimPlan, 'briefs' | 'sections' | 'unused'>,
  all: boolean,
): Line[] => paragraphs([briefsView(briefs, all), sectionsView(sections, all), unusedView(unused)]);

/** For `report --sections`. */
export function sizesSection(sections: PlacedSection[]): ReportSection {
  const parts = [...groupBy(sections, ({ file }) => file)].flatMap(([file, own]) => [
    {
      heading: file,
      aside: `${formatNumber(sumOf(own, ({ chars }) => chars))} chars in ${plural(own.length, 'section')}`,
    },
    {
      table: [
        ['Chars', 'Section', 'In the brief of', 'Why'],
        ...own.map((section) => [
          formatNumber(section.chars),
          sectionName(section),
          whoGets(section),
          section.place === 'keep' ? '' : section.reason,
        ]),
      ],
      alignRight: [0],
    },
  ]);
  return { parts: parts.length > 0 ? parts : [{ legend: 'No committed instruction file loads.' }] };
}
