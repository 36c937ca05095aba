import { excerpt, formatNumber, listOf, plural } from '@memfleet/base/files';
import { bold, cyan, dim, type Line, yellow } from '@memfleet/views/text';
import type { Choices } from '../../choices.ts';
import type { Advice, MemoryItem, OwnerSuggestion } from '../../engine/memories.ts';
import { fit, type Row, type ScreenLayout } from '../../ui/layout.tsx';
import { checkbox } from '../../ui/use-list.ts';
import { isGivenToNobody, isMemory, type ListingEntry, ownersLabel } from './listing.ts';

const percent = (share: number) => `${Math.round(share * 100)}%`;
const ASIDE_WIDTH = 22;
export const DETAIL_ROWS = 5;

const EVIDENCE: Record<MemoryItem['evidence'], string> = {
  assigned: 'your choice',
  transcript: 'seen in a transcript',
  origin: 'by its session id',
  suggestion: 'as suggested',
  default: 'by --unassigned',
  none: '',
};

function guessOf({ owner, confidence, isConfident, ranking }: OwnerSuggestion): string {
  if (confidence === ranking[1]?.confidence) return 'no favourite';
  return `${excerpt(owner, 12)} ${percent(confidence)}${isConfident ? ' sure' : '?'}`;
}

function asideOf(memory: MemoryItem, suggestion: OwnerSuggestion | undefined): string {
  if (memory.owners.length > 0) return EVIDENCE[memory.evidence];
  if (isGivenToNobody(memory)) return 'left by you';
  return suggestion ? guessOf(suggestion) : 'no favourite';
}

export function entryView(
  entry: ListingEntry,
  width: number,
  isMarked: boolean,
  { suggestions }: Advice,
): Line {
  if (!isMemory(entry)) {
    const title = entry.owners.length > 0 ? ownersLabel(entry.owners) : 'Undecided';
    return (entry.owners.length > 0 ? bold : yellow)(`${title} (${formatNumber(entry.count)})`);
  }
  return [
    isMarked ? cyan('* ') : '  ',
    fit(entry.title, width - ASIDE_WIDTH - 4),
    ' ',
    dim(fit(asideOf(entry, suggestions.get(entry.key)), ASIDE_WIDTH)),
  ];
}

/** The memory under the cursor: its evidence or its ranked suggestion, and how its text begins. */
export function detailRows(
  { cut, wrap }: ScreenLayout,
  memory: MemoryItem | undefined,
  { suggestions }: Advice,
): Row[] {
  if (!memory) return [];
  const suggestion = memory.owners.length === 0 ? suggestions.get(memory.key) : undefined;
  const ranking = suggestion?.ranking
    .filter(({ confidence }) => confidence > 0)
    .map(({ owner, confidence }) => `${owner} ${percent(confidence)}`)
    .join(', ');
  const facts: Line[] = [
    [bold(memory.id.includes('#') ? 'A line of MEMORY.md' : memory.id), dim(`  ${memory.because}`)],
    ...(suggestion ? [['Suggested: ', ranking ?? '']] : []),
  ];
  const why = suggestion ? wrap(dim(`Why: ${suggestion.reason}`)).slice(0, 2) : [];
  return [...facts.map(cut), ...why, ...wrap(memory.preview)].slice(0, DETAIL_ROWS);
}

export function headlineView(total: number, undecided: number, { unassigned, shared }: Choices): Line[] {
  if (total === 0) return [bold('No memory is waiting for an owner.')];
  if (undecided === 0) return [bold(`Every memory has an owner (${formatNumber(total)} in all).`)];
  if (shared)
    return [
      bold(`${formatNumber(undecided)} of ${plural(total, 'memory', 'memories')} undecided.`),
      'Any you leave go to the shared store.',
    ];
  const fate =
    unassigned === 'keep'
      ? 'Any you leave stay in the old store only.'
      : 'Any you leave will load for the root only. Other agents get a copy to look up.';
  return [
    bold(`${formatNumber(undecided)} of ${plural(total, 'memory', 'memories')} undecided.`),
    undecided > total / 2 ? yellow(fate) : fate,
  ];
}

/** Main-only, compacting and sharing, where they would make a difference. */
export function offersView(
  { mainOnly, compact, shared }: Choices,
  { inheritedChars, overCap, standingLost }: Advice,
  undecided: number,
): { mainOnly?: Line; compact?: Line; shared?: Line } {
  const saving = mainOnly ? '' : `, up to ${formatNumber(inheritedChars)} chars a spawn`;
  const whose = compact ? 'an index that is over its cap' : `the over-cap index of ${listOf(overCap, 2)}`;
  return {
    mainOnly:
      mainOnly || inheritedChars > 0
        ? [checkbox(Boolean(mainOnly)), cyan('m'), ` Keep memory from subagents${saving}`]
        : undefined,
    compact:
      compact || overCap.length > 0
        ? [checkbox(Boolean(compact)), cyan('f'), ` Fold old entries out of ${whose}`]
        : undefined,
    shared:
      shared || standingLost + undecided > 0
        ? [
            checkbox(Boolean(shared)),
            cyan('e'),
            ' Give every agent the standing and undecided memories, kept once',
          ]
        : undefined,
  };
}
