import { plural, sumOf } from '@memfleet/base/files';
import { maskedLines } from '@memfleet/views/outlet';
import { type Line, spansOf, textOf } from '@memfleet/views/text';
import { useCallback, useMemo, useState } from 'react';
import type { Binding } from './keys.tsx';
import { type Row, useLayout } from './layout.tsx';
import { clamp, MOVE_KEYS, movesFrom } from './use-list.ts';

interface Pager {
  rows: Row[];
  keys: Binding | false;
  /** Where the view is, if not everything fits. */
  status: Line | undefined;
  toTop(): void;
}

/** Scrolls through wrapped text. Only the lines in view are wrapped, so a diff of any length costs the same. */
export function usePager(lines: Line[], height: number): Pager {
  const { wrap, width, cut } = useLayout();
  const [wanted, setWanted] = useState(0);
  // The most chars in one piece, so that it fits a page even if they are two cells wide.
  const most = Math.max(1, Math.floor((width * height) / 3));
  // The whole text is masked first, since the edge of a page could split a credential.
  const pieces = useMemo(() => maskedLines(lines).flatMap((line) => chopped(line, most)), [lines, most]);

  const fitting = useCallback(
    (from: number, step: 1 | -1) => {
      let count = 0;
      for (let used = 0; pieces[from + count * step] !== undefined; count++) {
        used += wrap(pieces[from + count * step] as Line).length;
        if (used > height) break;
      }
      return Math.max(1, count);
    },
    [pieces, wrap, height],
  );
  const lastTop = useMemo(
    () => Math.max(0, pieces.length - fitting(pieces.length - 1, -1)),
    [pieces, fitting],
  );
  const top = clamp(wanted, 0, lastTop);

  const rows: Row[] = [];
  let end = top;
  while (rows.length < height && end < pieces.length) rows.push(...wrap(pieces[end++] as Line));
  while (rows.length < height) rows.push(cut(''));

  return {
    rows: rows.slice(0, height),
    keys: lastTop > 0 && {
      keys: [...MOVE_KEYS, 'space'],
      hint: ['↑↓ PgDn', 'scroll'],
      run({ key }) {
        const page = key === 'pgup' ? fitting(top - 1, -1) : fitting(top, 1);
        setWanted(clamp(movesFrom(top, page)[key] ?? top + page, 0, lastTop));
      },
    },
    status:
      lastTop === 0 ? undefined : top === lastTop ? 'the end' : `↓ ${plural(lastTop - top, 'more line')}`,
    toTop: () => setWanted(0),
  };
}

/** A line too long for a page, as several. */
function chopped(line: Line, most: number): Line[] {
  const spans = spansOf(line);
  if (sumOf(spans, (span) => textOf(span).length) <= most) return [spans];
  const piece = new RegExp(`.{1,${most}}(?:\\s|$)|.{1,${most}}`, 'gsu');
  return spans.flatMap((span) =>
    (textOf(span).match(piece) ?? []).map((text) => (typeof span === 'string' ? text : { ...span, text })),
  );
}
