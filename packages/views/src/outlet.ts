// All output leaves through here. Credentials are masked before escaping, since an escape beside a credential would
// keep it from being recognised. Nothing else masks or escapes, so planners and views work on the real text.
import { maskFor } from '@memfleet/base/secrets';
import picocolors from 'picocolors';
import { escapeChar, type Line, plainText, printable, spansOf, textOf, UNPRINTABLE } from './text.ts';

export const masked = (text: string): string => maskFor([text])?.(text) ?? text;

/** Every string in a piece of JSON data. For the API, and for formats that go on to encode the strings. */
export function maskedData<Data>(data: Data): Data {
  const strings = new Set<string>();
  const json = JSON.stringify(data, (key, value) => {
    strings.add(key);
    if (typeof value === 'string') strings.add(value);
    return value;
  });
  const mask = maskFor([...strings]);
  if (!mask) return data;
  return JSON.parse(json, (_, value) => {
    if (typeof value === 'string') return mask(value);
    if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [mask(key), inner]));
  });
}

/** Wraps a function of the API, so that its result is masked. */
export const withMaskedResult =
  <Args extends unknown[], Data>(compute: (...args: Args) => Data | Promise<Data>) =>
  async (...args: Args): Promise<Data> =>
    maskedData(await compute(...args));

/** The lines are read as one text, since a credential may run over several spans or lines. */
export function maskedLines(lines: Line[]): Line[] {
  const whole = lines.map((line) => spansOf(line).map(textOf).join('')).join('\n');
  const safe = masked(whole);
  if (safe === whole) return lines;
  let end = 0;
  const take = (length: number) => {
    end += length;
    return safe.slice(end - length, end);
  };
  return lines.map((line) => {
    const spans = spansOf(line).map((span) =>
      typeof span === 'string' ? take(span.length) : { ...span, text: take(span.text.length) },
    );
    take('\n'.length);
    return spans;
  });
}

/** Text that stays on its line, such as a path in the header of a diff. */
export const toOneLine = (text: string): string => printable(masked(text));

export const wantsColor = (variables: Record<string, string | undefined>): boolean =>
  !variables.NO_COLOR && variables.TERM !== 'dumb';

/** Styles come last, so text cannot forge them. */
export function toTerminal(lines: Line[], hasColor: boolean): string[] {
  const colors = picocolors.createColors(hasColor);
  return maskedLines(lines).map((line) =>
    spansOf(line)
      .map((span) => (typeof span === 'string' ? printable(span) : colors[span.style](printable(span.text))))
      .join(''),
  );
}

export const toJson = (data: object): string =>
  JSON.stringify(maskedData(data), null, 2)
    .split('\n')
    .map((line) => line.replace(UNPRINTABLE, escapeChar))
    .join('\n');

/** Escapes with HTML entities, so that a file's name cannot start a link, mention, emphasis or tag. */
export const toMarkdown = (line: Line): string =>
  plainText(maskedLines([line]).flatMap(spansOf))
    .replace(/[&<>[\]\\`*_|~#$!]/g, (char) => `&#${char.charCodeAt(0)};`)
    .replace(/@|:(?=\/\/)|(?<=www)\./g, '$&&#8203;')
    .replace(/ (?= )|^ /g, '&nbsp;');
