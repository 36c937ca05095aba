export const formatNumber = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** `a, b and c`, or `a, b, c and 4 more` past `most`. */
export function listOf(items: readonly string[], most = 5): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export function excerpt(text: string, length = 60): string {
  const characters = [
    ...text
      .slice(0, length * 4)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  if (characters.length <= length) return characters.join('');
  const kept = characters
    .slice(0, length - 1)
    .join('')
    .replace(/[\w+-]{12,}$/, '');
  return `${kept.slice(0, safeCut(characters.join(''), kept.length))}…`;
}

const LONGEST_CREDENTIAL = 300;

/** A password in a URL, or a long run that is more than a plain word. */
export const mayHoldCredential = (word: string): boolean => /:.*@|(?=[a-z]*[A-Z\d])[A-Za-z\d]{14}/.test(word);

/**
 * Where to cut a text: at `at`, or before the word there if that may hold a credential. Half a credential would not be
 * recognised and masked.
 */
export function safeCut(text: string, at: number): number {
  const head = /[!-~]*$/.exec(text.slice(Math.max(0, at - LONGEST_CREDENTIAL), at))?.[0] ?? '';
  const tail = /^[!-~]*/.exec(text.slice(at, at + LONGEST_CREDENTIAL))?.[0] ?? '';
  return tail && mayHoldCredential(head + tail) ? at - head.length : at;
}
