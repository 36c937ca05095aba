import { sha256 } from './text.ts';

/**
 * Gives the first array that had the same bytes, so that the copies of a file which every agent has are kept and
 * parsed once. Only arrays of equal length are hashed.
 */
export function interner(): (bytes: Uint8Array) => Uint8Array {
  const firstOfLength = new Map<number, Uint8Array | undefined>();
  const byHash = new Map<string, Uint8Array>();
  return (bytes) => {
    if (!firstOfLength.has(bytes.length)) {
      firstOfLength.set(bytes.length, bytes);
      return bytes;
    }
    const unhashed = firstOfLength.get(bytes.length);
    if (unhashed) byHash.set(sha256(unhashed), unhashed);
    firstOfLength.set(bytes.length, undefined);
    const hash = sha256(bytes);
    if (!byHash.has(hash)) byHash.set(hash, bytes);
    return byHash.get(hash) as Uint8Array;
  };
}
