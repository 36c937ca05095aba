import { maskKeyLines } from './key-lines.ts';
import type { Secret } from './secret.ts';
import { findSecrets, findSecretsInEach } from './secrets.ts';

/** Replaces each char of a secret with a star, so that lengths and columns do not change. */
type Mask = (text: string) => string;

/** How many values are searched for repeats. Each costs a pass over the text. */
const MOST_SOUGHT = 100;
/** A shorter password may be an ordinary word, so its repeats are not masked. */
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

/** A secret may appear again without the label that gave it away. */
function maskOfRepeats(secrets: Secret[]): Mask {
  const values = [...new Set(secrets.map(({ value }) => value))]
    .filter(({ length }) => length >= SHORTEST_SOUGHT)
    .slice(0, MOST_SOUGHT)
    .sort((a, b) => b.length - a.length);
  return (text) => values.reduce((masked, value) => masked.replaceAll(value, stars), text);
}

/** For a whole file that will be written. Masks only what is surely a credential. */
export const maskSecrets: Mask = (text) => {
  const secrets = findSecrets(text);
  return maskOfRepeats(secrets)(maskWhereFound(text, secrets));
};

/** One mask for texts that are shown together. It also hides stray lines of a key. Undefined if nothing needs hiding. */
export function maskFor(texts: string[]): Mask | undefined {
  const found = findSecretsInEach(texts);
  const secrets = found.flat();
  if (secrets.length === 0 && texts.every((text) => maskKeyLines(text) === text)) return undefined;
  const byText = new Map(texts.map((text, at) => [text, found[at]]));
  const maskRepeats = maskOfRepeats(secrets);
  // A key's last line is known by the line before it, so that one must not be masked first.
  return (text) => maskRepeats(maskWhereFound(maskKeyLines(text), byText.get(text) ?? []));
}
