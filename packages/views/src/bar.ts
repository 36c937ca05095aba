import { red, type StyledText } from './text.ts';

/** How much of a limit is taken. It is one char wider than `width`, for a `!` that marks an excess without colour. */
export function bar(used: number, limit: number, width: number): StyledText {
  const filled = Math.min(width, Math.round((used / limit) * width));
  const cells = '█'.repeat(filled) + '░'.repeat(width - filled);
  return used > limit ? red(`${cells}!`) : `${cells} `;
}
