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
  // A long word that the cut runs through may be a credential, which can be masked only while it is whole.
  return `${characters
    .slice(0, length - 1)
    .join('')
    .replace(/[\w+-]{12,}$/, '')}…`;
}
