import { useState } from 'preact/hooks';
import type { Table } from '../data.ts';
import { has, Search, SortableTable } from './table.tsx';

/** The name, the size and the count stand before the subagents. */
const FIXED = 3;
const MOST_SUBAGENTS = 6;

/** Sections against subagents. Where there are too many for a page, a search chooses the columns. */
export function Matrix({ table }: { table: Table }) {
  const [sought, setSought] = useState('');
  const all = table.heads.length - FIXED;
  const columns = [...table.heads.entries()]
    .flatMap(([column, head]) => (column < FIXED || has(head, sought) ? column : []))
    .slice(0, FIXED + MOST_SUBAGENTS);
  const heads = table.heads.filter((_, column) => columns.includes(column));
  const rows = table.rows.map((row) => ({
    ...row,
    cells: row.cells.filter((_, at) => columns.includes(at + 1)),
  }));
  return (
    <div class="matrix">
      {all > MOST_SUBAGENTS && (
        <div class="tools">
          <p class="note" role="status">
            The columns show {heads.length - FIXED} of {all} subagents.
          </p>
          <Search label="Find a subagent" onInput={setSought} />
        </div>
      )}
      <SortableTable key={heads.join()} table={{ ...table, heads, rows }} isTitled={false} />
    </div>
  );
}
