/** Marks a pinned entry. It is part of the entry's text, so it moves with the entry, and the agent sees it too. */
export const PIN = '(pinned)';

/** An entry is the same entry, by the same author, with a pin or without. */
export const withoutPin = (text: string): string => text.replaceAll(` ${PIN}`, '');
