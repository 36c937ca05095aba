/** The lines that join one entry of a depth-first list to its parent. */
export function branch(entries: readonly { depth: number }[], index: number): string {
  const depth = entries[index]?.depth ?? 0;
  const continuesAt = (level: number) =>
    entries.slice(index + 1).find((later) => later.depth <= level)?.depth === level;
  return Array.from({ length: depth }, (_, step) => {
    if (step + 1 < depth) return continuesAt(step + 1) ? '│ ' : '  ';
    return continuesAt(depth) ? '├ ' : '└ ';
  }).join('');
}
