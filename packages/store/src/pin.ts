/** It is in the entry's own text, so it goes wherever the entry goes, and the agent sees it too. */
export const PIN = '(pinned)';

/** An entry is the same entry, by the same author, with a pin or without. */
export const withoutPin = (text: string): string => text.replaceAll(` ${PIN}`, '');
