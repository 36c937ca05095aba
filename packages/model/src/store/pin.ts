import type { Passage } from '@memfleet/base/markdown';

/** Marks a pinned entry. It is part of the entry's text, so it moves with the entry, and the agent sees it too. */
export const PIN = '(pinned)';

/** Pinning must not change an entry's identity or its author, so entries are compared without the pin. */
export const withoutPin = (text: string): string => text.replaceAll(` ${PIN}`, '');

/** Where a pin or a conflict mark goes in an entry: at its end, unless that would break a table row or a fence. */
export function markOffset({ kind }: Passage, text: string): number {
  const fenceAtEnd = /\n\s*(?:```|~~~)[`~]*\s*$/.test(text);
  return text.search(kind === 'row' ? /\s*\|?\s*$/ : fenceAtEnd ? /\r?\n/ : /\s*$/);
}
