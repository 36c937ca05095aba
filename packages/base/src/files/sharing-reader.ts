import fs from 'node:fs';
import { assertWithin } from './limits.ts';

const SAMPLES = 16;
const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/** The result is valid only until the next call: a small file is read into a shared buffer. */
function readIntoScratch(path: string): Uint8Array {
  const descriptor = fs.openSync(path, 'r');
  try {
    const length = fs.readSync(descriptor, scratch, 0, scratch.length, 0);
    if (length < scratch.length) return scratch.subarray(0, length);
    assertWithin('fileBytes', fs.fstatSync(descriptor).size, path);
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Undefined for a file of 64 KiB or more. */
export function readSmallText(path: string): string | undefined {
  const descriptor = fs.openSync(path, 'r');
  try {
    const length = fs.readSync(descriptor, scratch, 0, scratch.length, 0);
    return length < scratch.length ? scratch.toString('utf8', 0, length) : undefined;
  } finally {
    fs.closeSync(descriptor);
  }
}

function sampledHashOf(bytes: Uint8Array): number {
  let hash = bytes.length;
  for (let sample = 0; sample < SAMPLES; sample++)
    hash = (hash * 31 + (bytes[Math.floor((sample * bytes.length) / SAMPLES)] ?? 0)) & 0x3fffffff;
  return hash;
}

/**
 * Reads files, and returns the same array for files with the same bytes. A file that every agent has a copy of is then
 * stored and parsed once. Only a few bytes are hashed, so a match can be missed, which costs only time.
 */
export function sharingReader(): { read(path: string): Uint8Array; bytesHeld: number } {
  const firstByHash = new Map<number, Uint8Array>();
  return {
    bytesHeld: 0,
    read(path) {
      const bytes = readIntoScratch(path);
      const hash = sampledHashOf(bytes);
      const first = firstByHash.get(hash);
      if (first && Buffer.compare(first, bytes) === 0) return first;
      const own = bytes.buffer === scratch.buffer ? Buffer.from(bytes) : bytes;
      if (!first) firstByHash.set(hash, own);
      this.bytesHeld += own.length;
      return own;
    },
  };
}
