import { formatNumber } from '@memfleet/base/files';
import { stringWidth } from '@memfleet/base/lazy';
import { bold, dim, indented, type Line, plainText, spansOf } from './text.ts';

/** Columns that line up, wide characters included. `alignRight` lists the columns of numbers. */
export function table(rows: Line[][], alignRight: number[] = []): Line[] {
  const measured = rows.map((row) => row.map((cell) => stringWidth().stringWidth(plainText(cell))));
  const widths: number[] = [];
  for (const row of measured)
    for (const [column, width] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width);

  return rows.map((row, index) => {
    const last = row.findLastIndex((_, column) => measured[index]?.[column]);
    return row.slice(0, last + 1).flatMap((cell, column) => {
      const padding = ' '.repeat((widths[column] ?? 0) - (measured[index]?.[column] ?? 0));
      const padded = alignRight.includes(column)
        ? [padding, ...spansOf(cell)]
        : [...spansOf(cell), column < last ? padding : ''];
      return column < last ? [...padded, '  '] : padded;
    });
  });
}

const MOST_ROWS = 20;

/** A table under a title, with only its first rows unless `all` is set. */
export function cutTable(title: string, rows: Line[][], all: boolean): Line[] {
  const more =
    !all && rows.length > MOST_ROWS
      ? [dim(`… and ${formatNumber(rows.length - MOST_ROWS)} more, with --diff`)]
      : [];
  return rows.length > 0
    ? [bold(title), ...indented([...table(all ? rows : rows.slice(0, MOST_ROWS)), ...more])]
    : [];
}
