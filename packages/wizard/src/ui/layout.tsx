import { memoize } from '@memfleet/base/files';
import { toOneLine, toTerminal } from '@memfleet/views/outlet';
import type { Line } from '@memfleet/views/text';
import cliTruncate from 'cli-truncate';
import { createContext, type ReactNode, useCallback, useContext, useEffect, useState } from 'react';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

/** One line of the screen: masked, printable, painted, and no wider than the screen. Only a `Layout` makes them. */
export type Row = string & { readonly isRow: true };

export interface Size {
  columns: number;
  rows: number;
}

export interface ScreenLayout {
  width: number;
  /** The rows between the header and the keys. */
  height: number;
  keyRows: number;
  cut(line: Line): Row;
  wrap(...lines: Line[]): Row[];
}

/** The step bar, and a rule above and below the body. */
const FRAME_ROWS = 3;

function layoutFor({ columns: width, rows }: Size, hasColor: boolean): ScreenLayout {
  const paint = (lines: Line[]) => toTerminal(lines, hasColor).map((text) => text.replaceAll('\t', '  '));
  const cut = remembered((text) => truncated(text, width));
  const wrap = remembered((text) => wrapped(text, width));
  const keyRows = width >= 140 ? 2 : width >= 76 ? 3 : 4;
  return {
    width,
    height: rows - FRAME_ROWS - keyRows,
    keyRows,
    cut: (line) => cut(paint([line]).join('')) as Row,
    wrap: (...lines) => paint(lines).flatMap((text) => wrap(text)) as Row[],
  };
}

const REMEMBERED_ROWS = 2_000;

/** Measuring text is most of the cost of a frame, and most rows are those of the frame before. */
function remembered<Result>(compute: (text: string) => Result): (text: string) => Result {
  let [lookUp, count] = [memoize(compute), 0];
  return (text) => {
    if (++count % REMEMBERED_ROWS === 0) lookUp = memoize(compute);
    return lookUp(text);
  };
}

/** Later rows hang under the text of the first, past its indent and its bullet. */
function wrapped(text: string, width: number): string[] {
  if (stringWidth(text) <= width) return [text];
  const lead = /^ {0,8}(?:[•-] )?/.exec(text)?.[0] ?? '';
  const rows = wrapAnsi(text.slice(lead.length), width - lead.length, { hard: true }).split('\n');
  return rows.map((row, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + row);
}

/** cli-truncate keeps a wide character that the cut runs through, which is one cell too many. */
function truncated(text: string, width: number, position: 'start' | 'end' = 'end'): string {
  const cut = cliTruncate(text, width, { position });
  return cut !== text && stringWidth(cut) > width ? cliTruncate(text, width - 1, { position }) : cut;
}

/** Text in a column of exactly this many cells. */
export function fit(text: string, width: number, position: 'start' | 'end' = 'end'): string {
  const cut = truncated(toOneLine(text).replaceAll('\t', ' '), width, position);
  return cut + ' '.repeat(Math.max(0, width - stringWidth(cut)));
}

const LayoutContext = createContext(layoutFor({ columns: 80, rows: 24 }, false));
export const useLayout = (): ScreenLayout => useContext(LayoutContext);

interface Terminal extends Size {
  on(event: 'resize', listener: () => void): unknown;
  off(event: 'resize', listener: () => void): unknown;
}

export function OnTerminal({
  terminal,
  hasColor,
  children,
}: {
  terminal: Terminal;
  hasColor: boolean;
  children: ReactNode;
}) {
  const measure = useCallback(
    () => layoutFor({ columns: terminal.columns || 80, rows: terminal.rows || 24 }, hasColor),
    [terminal, hasColor],
  );
  const [layout, setLayout] = useState(measure);
  useEffect(() => {
    const follow = () => setLayout(measure());
    terminal.on('resize', follow);
    return () => void terminal.off('resize', follow);
  }, [terminal, measure]);
  return <LayoutContext value={layout}>{children}</LayoutContext>;
}
