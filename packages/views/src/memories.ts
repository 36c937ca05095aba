import { excerpt, formatNumber, groupBy, listOf } from '@memfleet/base/files';
import type { MemoryOutcome } from '@memfleet/split';
import { table } from './table.ts';
import { bold, dim, indented, type Line } from './text.ts';

const SHORT_LIST = 40;
const SAMPLE = 3;

/** By owner, the undecided first. A long list shows a few of each owner and kind of evidence, unless `all` is set. */
export function memoriesView(memories: MemoryOutcome[], all: boolean): Line[] {
  const sorted = memories.toSorted((a, b) => a.owners.join().localeCompare(b.owners.join()));
  const groups = [...groupBy(sorted, ({ owners, evidence }) => `${owners} ${evidence}`).values()];
  const isCut = !all && memories.length > SHORT_LIST;
  const rows = groups.flatMap((group) => {
    const shown = isCut && group.length > SAMPLE + 1 ? group.slice(0, SAMPLE) : group;
    const more: Line[] = [
      '',
      dim(`… and ${formatNumber(group.length - shown.length)} more`),
      dim('on the same kind of evidence'),
    ];
    return [...shown.map(rowOf), ...(shown === group ? [] : [more])];
  });
  const hint = isCut ? dim('  --diff or --plan-out lists them all') : '';
  return rows.length > 0 ? [[bold('Memories'), hint], ...indented(table(rows))] : [];
}

function rowOf({ id, title, owners, because, suggestion }: MemoryOutcome): Line[] {
  const guess =
    owners.length === 0 && suggestion
      ? `; perhaps ${suggestion.owner} (${Math.round(suggestion.confidence * 100)}%): ${suggestion.reason}`
      : '';
  return [
    listOf(owners, 3) || 'no owner',
    id.startsWith('MEMORY.md#') ? `"${excerpt(title, 40)}"` : id,
    dim(because + guess),
  ];
}
