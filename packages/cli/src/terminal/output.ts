import { toJson, toTerminal, wantsColor } from '@memfleet/views/outlet';
import type { Line } from '@memfleet/views/text';

function write(stream: NodeJS.WriteStream, lines: Line[]): void {
  const hasColor = Boolean(stream.isTTY) && wantsColor(process.env);
  if (lines.length > 0) stream.write(`${toTerminal(lines, hasColor).join('\n')}\n`);
}

export const print = (lines: Line[]): void => write(process.stdout, lines);

/** For progress, notes and errors, which are no part of a command's result. */
export const printAside = (lines: Line[]): void => write(process.stderr, lines);

export function printJson(document: object): void {
  process.stdout.write(`${toJson(document)}\n`);
}
