import { excerpt, formatNumber, groupBy, listOf, plural } from '@memfleet/base/files';
import type { Doubt, MemoryInfo, MemoryList, SearchResult, StoreInfo, TidyPlan } from '@memfleet/memory';
import { cutTable, table } from './table.ts';
import { bold, cyan, dim, indented, type Line, red, type StyledText, sections, yellow } from './text.ts';

export const DAY_MS = 86_400_000;
const MOST_DOUBTS = 15;

export const formatDays = (days: number): string =>
  days < 60 ? `${days}d` : days < 730 ? `${Math.floor(days / 30)}mo` : `${Math.floor(days / 365)}y`;

export function ageOf({ date, mayBeOlder }: MemoryInfo, now: number): string {
  if (!date) return '';
  const days = Math.max(0, Math.floor((now - Date.parse(date)) / DAY_MS));
  const age = formatDays(days);
  return mayBeOlder ? `${age}+` : age;
}

export function stateOf({ state }: MemoryInfo): StyledText {
  if (state === 'loads') return state;
  return (state === 'cut' ? red : ['orphan', 'off'].includes(state) ? yellow : dim)(state);
}

/** For a standing memory, the reason why it is standing. Otherwise its type. */
export const typeOf = ({ standing, type }: MemoryInfo): StyledText =>
  standing ? cyan(standing) : excerpt(type ?? '', 10);

const hasFile = ({ id }: MemoryInfo) => !id.includes('MEMORY.md#');
const contextOf = ({ under }: MemoryInfo, most: number) =>
  under.map((text) => excerpt(text, most)).join(' > ');
/** An entry with no file, such as "make deploy", has its meaning from the words over it. */
const titleAndFile = (memory: MemoryInfo): Line => [
  excerpt(memory.title, 70),
  dim(hasFile(memory) ? `  ${memory.id}` : memory.under.length > 0 ? `  under ${contextOf(memory, 40)}` : ''),
];

export function fullnessOf({ fullness, isFull }: StoreInfo): StyledText {
  const text = `${Math.floor(fullness * 100)}%`;
  return fullness > 1 ? red(text) : isFull ? yellow(text) : text;
}

export function kindOf({ kind, owners, via }: StoreInfo): string {
  const own = owners.length > 1 ? `${owners.length} ${kind}s share it` : via === 'hook' ? 'main-only' : kind;
  return `${kind === 'shared' ? 'all agents' : kind === 'team' ? 'in the repo' : own}${via ? '' : ', not loaded'}`;
}

export function listView(
  { stores, memories }: MemoryList,
  show: (path: string) => string,
  now: number,
): Line[] {
  const byStore = groupBy(memories, ({ store }) => store);
  const entries = stores.map((store) => {
    const own = byStore.get(store.name) ?? [];
    const listed = own.filter(({ state }) => state !== 'unsorted');
    const rows = listed.map((memory) => [
      stateOf(memory),
      typeOf(memory),
      ageOf(memory, now),
      titleAndFile(memory),
    ]);
    const copies = own.length - listed.length;
    const more = copies > 0 ? [dim(`and ${plural(copies, 'unsorted copy', 'unsorted copies')}`)] : [];
    return own.length > 0
      ? [[bold(store.name), dim(`  ${show(store.dir)}`)], ...indented([...table(rows, [2]), ...more])]
      : [];
  });
  const rows = stores.map((store) => {
    const own = (byStore.get(store.name) ?? []).filter(({ state }) => state !== 'unsorted');
    const counts = [own.length, own.filter(({ loads }) => loads).length, store.lines, store.chars];
    return [store.name, dim(kindOf(store)), ...counts.map(formatNumber), fullnessOf(store)];
  });
  const head = ['Store', '', 'Memories', 'Load', 'Lines', 'Chars', 'Of the cap'].map(bold);
  const needsTidy = stores.some(({ isFull }) => isFull) || memories.some(({ state }) => state === 'orphan');
  return sections([
    ...entries,
    table([head, ...rows], [2, 3, 4, 5, 6]),
    needsTidy ? ['`memfleet memory tidy` makes room in a full index, and gives each orphan a line.'] : [],
  ]);
}

export function hitsView({ total, hits }: SearchResult, show: (path: string) => string): Line[] {
  if (total === 0) return ['No memory has any of these words.'];
  const blocks = hits.map((hit): Line[] => [
    [
      bold(listOf([...(hit.owners.length > 1 ? hit.owners : [hit.store]), ...hit.alsoIn], 3)),
      '  ',
      excerpt(hit.title, 100),
    ],
    ...(hit.under.length > 0 ? [`  under ${contextOf(hit, 140)}`] : []),
    ...(hit.line ? [`  ${excerpt(hit.line, 140)}`] : []),
    ['  ', stateOf(hit), dim(`  ${show(hit.path)}`)],
  ]);
  const rest =
    total > hits.length
      ? [dim(`The best ${hits.length} of ${formatNumber(total)}. --limit shows more.`)]
      : [];
  return sections([...blocks, rest]);
}

/** The memories that a glob has matched. */
export function chosenView(memories: MemoryInfo[], all: boolean): Line[] {
  const rows = memories.map((memory) => [memory.store, titleAndFile(memory)]);
  return cutTable('Memories', rows, all);
}

export function tidyView({ stores, doubts }: TidyPlan, all: boolean): Line[] {
  const rows = stores
    .filter(({ before, after }) => before.chars !== after.chars)
    .map(({ before, after }): Line[] => [
      before.name,
      ...(['lines', 'chars'] as const).map(
        (key) => `${formatNumber(before[key])} → ${formatNumber(after[key])}`,
      ),
      [fullnessOf(before), ' → ', fullnessOf(after)],
    ]);
  const head = ['Index', 'Lines', 'Chars', 'Of the cap'].map(bold);
  return sections([rows.length > 0 ? table([head, ...rows], [1, 2, 3]) : [], doubtsView(doubts, all)]);
}

function doubtsView(doubts: Doubt[], all: boolean): Line[] {
  if (doubts.length === 0) return [];
  const shown = all ? doubts : doubts.slice(0, MOST_DOUBTS);
  return [
    [
      bold(`${formatNumber(doubts.length)} for you to judge`),
      dim('  left as they are; --plan-out <file> takes your verdicts'),
    ],
    ...indented([
      ...shown.flatMap(({ store, reason, entries }) => [
        `${store}: ${reason}`,
        ...entries.map(({ text }) => dim(`  ${excerpt(text, 110)}`)),
      ]),
      ...(shown.length < doubts.length
        ? [dim(`… and ${formatNumber(doubts.length - shown.length)} more`)]
        : []),
    ]),
  ];
}
