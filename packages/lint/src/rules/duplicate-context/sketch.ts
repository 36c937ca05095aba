const isBlank = (code: number) =>
  code < 0x80 ? code === 0x20 || (code >= 0x09 && code <= 0x0d) : /\s/.test(String.fromCharCode(code));

/**
 * A number for each trimmed line, from its length and three of its chars. It is much cheaper than a set of the lines,
 * and texts that share no number share no line.
 */
export function sketchOf(text: string, shortestLine: number): Set<number> {
  const sketch = new Set<number>();
  for (let next = 0; next < text.length; ) {
    let start = next;
    next = text.indexOf('\n', start) + 1 || text.length;
    if (next - start < shortestLine) continue;
    let end = next;
    while (start < end && isBlank(text.charCodeAt(start))) start++;
    while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
    const chars =
      (text.charCodeAt(start + 3) << 14) ^
      (text.charCodeAt((start + end) >> 1) << 7) ^
      text.charCodeAt(end - 3);
    if (end - start >= shortestLine) sketch.add((((end - start) << 21) ^ chars) & 0x3fffffff);
  }
  return sketch;
}

export function intersect(one: Set<number>, other: Set<number>): boolean {
  if (one.size > other.size) return intersect(other, one);
  for (const item of one) if (other.has(item)) return true;
  return false;
}
