import { useState } from 'preact/hooks';
import type { Table } from '../data.ts';
import { has, Search, SortableTable } from './table.tsx';

/** The columns before those of the subagents: the name, the size and the count. */
const FIXED = 3;
const MOST_SUBAGENTS = 6;

/** Sections against subagents. Where there are too many for a page, they are paged and searched. */
export function Matrix({ table }: { table: Table }) {
  const [sought, setSought] = useState('');
  const [skipped, setSkipped] = useState(0);
  const found = [...table.heads.keys()]
    .slice(FIXED)
    .filter((column) => has(table.heads[column] ?? '', sought));
  const end = Math.min(found.length, skipped + MOST_SUBAGENTS);
  const columns = [...Array(FIXED).keys(), ...found.slice(skipped, end)];
  const search = (words: string) => {
    setSought(words);
    setSkipped(0);
  };
  const heads = table.heads.filter((_, column) => columns.includes(column));
  const rows = table.rows.map((row) => ({
    ...row,
    cells: row.cells.filter((_, at) => columns.includes(at + 1)),
  }));
  return (
    <div class="matrix">
      {table.heads.length > FIXED + MOST_SUBAGENTS && (
        <div class="tools">
          <p class="note" role="status">
            {end > 0 ? `Subagents ${skipped + 1} to ${end} of ${found.length}` : 'No subagent matches.'}
          </p>
          {found.length > MOST_SUBAGENTS && (
            <button type="button" class="more" onClick={() => setSkipped(end < found.length ? end : 0)}>
              {end < found.length ? 'Next subagents' : 'First subagents'}
            </button>
          )}
          <Search label="Find a subagent" onInput={search} />
        </div>
      )}
      <SortableTable table={{ ...table, heads, rows }} isTitled={false} />
    </div>
  );
}
