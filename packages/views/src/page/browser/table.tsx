import { useState } from 'preact/hooks';
import type { Cell, Row, Table } from '../data.ts';
import { FIRST_ROWS, useMore } from './more.tsx';

interface Order {
  column: number;
  isDown: boolean;
}

const cellAt = ({ name, cells }: Row, column: number): Cell | undefined =>
  column === 0 ? { text: name } : cells[column - 1];

function sorted(rows: Row[], { column, isDown }: Order): Row[] {
  const isUnknown = (cell?: Cell) => Number(cell?.value === null);
  return rows.toSorted((one, other) => {
    const [a, b] = [cellAt(one, column), cellAt(other, column)];
    const rise =
      (a?.value ?? 0) - (b?.value ?? 0) ||
      (a?.text ?? '').localeCompare(b?.text ?? '', 'en', { numeric: true });
    return isUnknown(a) - isUnknown(b) || (isDown ? -rise : rise);
  });
}

export const lengthOf = ({ bar = [] }: Row): number => bar.reduce((sum, part) => sum + part, 0);

export const has = (text: string, sought: string): boolean =>
  text.toLowerCase().includes(sought.trim().toLowerCase());

export function Legend({ table: { series = [], rows } }: { table: Table }) {
  const used = [...series.entries()].filter(([index]) => rows.some(({ bar }) => bar?.[index]));
  return (
    <p class="legend" aria-hidden="true">
      {used.map(([index, name]) => (
        <span key={name}>
          <i class={`series-${index}`} /> {name}
        </span>
      ))}
    </p>
  );
}

export function Bar({ row, most }: { row: Row; most: number }) {
  return (
    <span class="bar" aria-hidden="true">
      {[...(row.bar ?? []).entries()].map(
        ([index, part]) =>
          part > 0 && (
            <i key={index} class={`series-${index}`} style={{ flexBasis: `${(100 * part) / most}%` }} />
          ),
      )}
    </span>
  );
}

export function Search({ label, onInput }: { label: string; onInput(sought: string): void }) {
  return (
    <input
      type="search"
      // Otherwise the browser's Back button would restore the text without filtering the rows.
      autocomplete="off"
      aria-label={label}
      placeholder={label}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  );
}

function Name({ row: { name, detail, link, text } }: { row: Row }) {
  const label = (
    <>
      {link ? <a href={link}>{name}</a> : <span>{name}</span>} {detail && <small>{detail}</small>}
    </>
  );
  return text ? (
    <details>
      <summary>{label}</summary>
      <pre>{text}</pre>
    </details>
  ) : (
    label
  );
}

export function SortableTable({ table, isTitled = true }: { table: Table; isTitled?: boolean }) {
  const { title, note, heads, rows, total, series } = table;
  const [order, setOrder] = useState<Order>();
  const [sought, setSought] = useState('');
  const found = rows.filter(({ name, detail }) => has(`${name} ${detail ?? ''}`, sought));
  const more = useMore(found.length);
  const most = Math.max(...rows.map(lengthOf));
  const isFigure = (column: number) => rows.some((row) => cellAt(row, column)?.value !== undefined);
  const kinds = heads.map((_, column) => (isFigure(column) ? 'figure' : 'words'));

  const rowOf = (row: Row, index: number) => (
    <tr key={rows.indexOf(row)} class={more.classOf(index)}>
      <th scope="row">
        <Name row={row} />
        {row.bar && <Bar row={row} most={most} />}
      </th>
      {[...row.cells.entries()].map(([at, { text, isAlarming }]) => (
        <td key={at} data-head={heads[at + 1]} class={`${kinds[at + 1]}${isAlarming ? ' alarming' : ''}`}>
          {text}
        </td>
      ))}
    </tr>
  );
  const headOf = ([column, head]: [number, string]) => {
    const own = order?.column === column ? order : undefined;
    const next = { column, isDown: own ? !own.isDown : isFigure(column) };
    return (
      <th
        key={column}
        scope="col"
        class={kinds[column]}
        aria-sort={own && (own.isDown ? 'descending' : 'ascending')}
      >
        <button type="button" onClick={() => setOrder(next)}>
          {head}
        </button>
      </th>
    );
  };
  return (
    <div class="table">
      {isTitled && <h3>{title}</h3>}
      {isTitled && note && <p class="note">{note}</p>}
      <div class="tools">
        {isTitled && series && <Legend table={table} />}
        {rows.length > FIRST_ROWS && (
          <Search label={`Find a ${heads[0]?.toLowerCase()}`} onInput={setSought} />
        )}
      </div>
      <table class={series && 'with-bars'} aria-label={title}>
        <thead>
          <tr>{[...heads.entries()].map(headOf)}</tr>
        </thead>
        <tbody>{(order ? sorted(found, order) : found).map(rowOf)}</tbody>
        {total && <tfoot>{rowOf(total, 0)}</tfoot>}
      </table>
      <p class="note" role="status">
        {sought && `${found.length} of ${rows.length} match "${sought}".`}
      </p>
      {more.button}
    </div>
  );
}
