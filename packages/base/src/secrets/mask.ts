import { maskKeyLines } from './key-lines.ts';
import type { Secret } from './secret.ts';
import { findSecrets, findSecretsInEach } from './secrets.ts';

/** Stars take a value's place char for char, so sizes and columns stay where they were. */
export type Mask = (text: string) => string;

/** Each value that is looked for elsewhere costs a pass over the text. */
const MOST_SOUGHT = 100;
/** A shorter password may well be a word. */
const SHORTEST_SOUGHT = 8;

const stars = (value: string) => value.replace(/[^\r\n]/g, '*');

function maskWhereFound(text: string, secrets: Secret[]): string {
  let end = 0;
  const parts = secrets.map(({ value, offset }) => {
    const before = text.slice(end, offset);
    end = offset + value.length;
    return before + stars(value);
  });
  return parts.join('') + text.slice(end);
}

/** A value may come again without the words that gave it away. */
function maskOfRepeats(secrets: Secret[]): Mask {
  const values = [...new Set(secrets.map(({ value }) => value))]
    .filter(({ length }) => length >= SHORTEST_SOUGHT)
    .slice(0, MOST_SOUGHT)
    .sort((a, b) => b.length - a.length);
  return (text) => values.reduce((masked, value) => masked.replaceAll(value, stars), text);
}

/** For a whole file that is written, where nothing but a sure credential may change. */
export const maskSecrets: Mask = (text) => {
  const secrets = findSecrets(text);
  return maskOfRepeats(secrets)(maskWhereFound(text, secrets));
};

/** For texts that are shown together, and may hold only a part of a key. There is none if nothing is to hide. */
export function maskFor(texts: string[]): Mask | undefined {
  const found = findSecretsInEach(texts);
  const secrets = found.flat();
  if (secrets.length === 0 && texts.every((text) => maskKeyLines(text) === text)) return undefined;
  const byText = new Map(texts.map((text, at) => [text, found[at]]));
  const maskRepeats = maskOfRepeats(secrets);
  return (text) => maskKeyLines(maskRepeats(maskWhereFound(text, byText.get(text) ?? [])));
}
