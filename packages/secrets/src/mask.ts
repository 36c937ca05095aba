import { maskKeyLines } from './key-lines.ts';
import { findSecrets, findSecretsInEach } from './secrets.ts';

/** Stars take a value's place char for char, so sizes and columns stay where they were. */
export type Mask = (text: string) => string;

function maskOf(values: string[]): Mask {
  const longestFirst = [...new Set(values)].sort((a, b) => b.length - a.length);
  return (text) =>
    longestFirst.reduce((masked, value) => masked.replaceAll(value, value.replace(/[^\r\n]/g, '*')), text);
}

/** For a whole file that is written, where nothing but a sure credential may change. */
export const maskSecrets: Mask = (text) => maskOf(findSecrets(text).map(({ value }) => value))(text);

/** For texts that are shown together, and may hold only a part of a key. There is none if nothing is to hide. */
export function maskFor(texts: string[]): Mask | undefined {
  const values = findSecretsInEach(texts).flatMap((secrets) => secrets.map(({ value }) => value));
  if (values.length === 0 && texts.every((text) => maskKeyLines(text) === text)) return undefined;
  const maskValues = maskOf(values);
  return (text) => maskKeyLines(maskValues(text));
}
