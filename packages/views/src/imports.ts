import { formatNumber } from '@memfleet/base/files';
import { type Fleet, showPath } from '@memfleet/model';
import type { ImportDecision } from '@memfleet/pointers';
import { table } from './table.ts';
import { bold, dim, indented, type Line } from './text.ts';

export function importsView(imports: ImportDecision[], fleet: Fleet): Line[] {
  const rows = imports.map(({ path, chars, kind, reason, action, keptBecause }): Line[] => [
    action,
    showPath(fleet, path),
    chars > 0 ? formatNumber(chars) : '',
    [kind, dim(` (${reason})${keptBecause && kind !== 'convention' ? `; ${keptBecause}` : ''}`)],
  ]);
  return rows.length > 0 ? [bold('Imports'), ...indented(table(rows, [2]))] : [];
}
