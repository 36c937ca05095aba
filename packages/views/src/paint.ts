import picocolors from 'picocolors';
import { type Line, printable, spansOf } from './text.ts';

export const wantsColor = (variables: Record<string, string | undefined>): boolean =>
  !variables.NO_COLOR && variables.TERM !== 'dumb';

/** The only way from a line to a terminal: its text is made printable, and then styled. */
export function painter(hasColor: boolean): (line: Line) => string {
  const colors = picocolors.createColors(hasColor);
  return (line) =>
    spansOf(line)
      .map((span) => (typeof span === 'string' ? printable(span) : colors[span.style](printable(span.text))))
      .join('');
}
