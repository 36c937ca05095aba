import { painter, wantsColor } from '@memfleet/views/paint';
import { escapeChar, type Line, UNPRINTABLE } from '@memfleet/views/text';

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  const paint = painter(Boolean(stream.isTTY) && wantsColor(process.env));
  if (lines.length > 0) stream.write(`${lines.map(paint).join('\n')}\n`);
}

export const print = (lines: Line[]): void => write(process.stdout, lines);

/** For progress, notes and errors, which are no part of a command's result. */
export const printAside = (lines: Line[]): void => write(process.stderr, lines);

export function printJson(document: object): void {
  const lines = JSON.stringify(document, null, 2).split('\n');
  process.stdout.write(`${lines.map((line) => line.replace(UNPRINTABLE, escapeChar)).join('\n')}\n`);
}
