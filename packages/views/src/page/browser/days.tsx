import type { Row, Table } from '../data.ts';
import { Bar, Legend, lengthOf, SortableTable } from './table.tsx';

const DAY_MS = 86_400_000;

/** The cost, or the share where prices are not known. */
const figureOf = ({ cells }: Row) => cells.find(({ value }) => value !== null)?.text;

/** A column for each day. The rows are named by date, oldest first. */
export function Days({ table }: { table: Table }) {
  const { title, note, rows } = table;
  const [first = '', last = ''] = [rows[0]?.name, rows.at(-1)?.name];
  const columnOf = (day: string) => 1 + (Date.parse(day) - Date.parse(first)) / DAY_MS;
  const top = rows.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
  const peak = `The most in a day: ${figureOf(top)}, on ${top.name}`;
  return (
    <div class="days">
      <h3>{title}</h3>
      <p class="note">{note}</p>
      <div class="tools">
        <Legend table={table} />
      </div>
      <div class="chart" role="img" aria-label={`${title}. ${peak}.`}>
        <small>{peak}</small>
        <div class="plot" style={{ '--days': columnOf(last) }}>
          {rows.map((row) => (
            <div
              key={row.name}
              title={`${row.name}: ${figureOf(row)}`}
              style={{ gridColumn: columnOf(row.name) }}
            >
              <Bar row={row} most={lengthOf(top)} />
            </div>
          ))}
        </div>
        <div class="axis" style={{ '--days': columnOf(last) }}>
          <small>{first}</small>
          {last !== first && <small>{last}</small>}
        </div>
      </div>
      <details>
        <summary>Each day, as a table</summary>
        <SortableTable table={table} isTitled={false} />
      </details>
    </div>
  );
}
