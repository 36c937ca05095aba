import picocolors from 'picocolors';
import { escapeChar, type Line, printable, spansOf, UNPRINTABLE } from './text.ts';

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  const colors = picocolors.createColors(
    Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
  );
  const render = (line: Line) =>
    spansOf(line)
      .map((span) => (typeof span === 'string' ? printable(span) : colors[span.style](printable(span.text))))
      .join('');
  if (lines.length > 0) stream.write(`${lines.map(render).join('\n')}\n`);
}

export const print = (lines: Line[]): void => write(process.stdout, lines);

/** For progress, notes and errors, which are no part of a command's result. */
export const printAside = (lines: Line[]): void => write(process.stderr, lines);

export function printJson(document: object): void {
  const lines = JSON.stringify(document, null, 2).split('\n');
  process.stdout.write(`${lines.map((line) => line.replace(UNPRINTABLE, escapeChar)).join('\n')}\n`);
}
