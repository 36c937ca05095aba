const SAMPLES = 16;

function sketchOf(bytes: Uint8Array): number {
  let sketch = bytes.length;
  for (let sample = 0; sample < SAMPLES; sample++)
    sketch = (sketch * 31 + (bytes[Math.floor((sample * bytes.length) / SAMPLES)] ?? 0)) & 0x3fffffff;
  return sketch;
}

/**
 * Gives an earlier array with the same bytes, so that the copies of a file which every agent has are kept and parsed
 * once. It may miss one, which costs less than hashing every file.
 */
export function interner(): (bytes: Uint8Array) => Uint8Array {
  const firsts = new Map<number, Uint8Array>();
  return (bytes) => {
    const sketch = sketchOf(bytes);
    const first = firsts.get(sketch);
    if (!first) firsts.set(sketch, bytes);
    return first && Buffer.compare(first, bytes) === 0 ? first : bytes;
  };
}
