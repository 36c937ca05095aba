import fs from 'node:fs';

const SAMPLES = 16;
const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** Valid until the next call. A small file of the expected size needs no second `stat` and no buffer of its own. */
function readBriefly(path: string, size: number): Uint8Array {
  const descriptor = fs.openSync(path, 'r');
  try {
    const length = fs.readSync(descriptor, scratch, 0, scratch.length, 0);
    return length === size && size < scratch.length
      ? scratch.subarray(0, length)
      : fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Undefined for a file that is not small. */
export function readSmallText(path: string): string | undefined {
  const descriptor = fs.openSync(path, 'r');
  try {
    const length = fs.readSync(descriptor, scratch, 0, scratch.length, 0);
    return length < scratch.length ? scratch.toString('utf8', 0, length) : undefined;
  } finally {
    fs.closeSync(descriptor);
  }
}

function sketchOf(bytes: Uint8Array): number {
  let sketch = bytes.length;
  for (let sample = 0; sample < SAMPLES; sample++)
    sketch = (sketch * 31 + (bytes[Math.floor((sample * bytes.length) / SAMPLES)] ?? 0)) & 0x3fffffff;
  return sketch;
}

/**
 * Reads files, and gives an earlier array where it has the same bytes, so that the copies of a file which every agent
 * has are kept and parsed once. It may miss one, which costs less than hashing every file.
 */
export function sharingReader(): { read(path: string, size: number): Uint8Array; bytesHeld: number } {
  const firsts = new Map<number, Uint8Array>();
  return {
    bytesHeld: 0,
    read(path, size) {
      const bytes = readBriefly(path, size);
      const sketch = sketchOf(bytes);
      const first = firsts.get(sketch);
      if (first && Buffer.compare(first, bytes) === 0) return first;
      const own = bytes.buffer === scratch.buffer ? Buffer.from(bytes) : bytes;
      if (!first) firsts.set(sketch, own);
      this.bytesHeld += own.length;
      return own;
    },
  };
}
