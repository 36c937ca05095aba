import { decode } from '@memfleet/base/files';

/** The store that a settings file names, as it is written there. The file need not be valid. */
export const storeNamedIn = (bytes: Uint8Array | undefined): string | undefined =>
  bytes && /"autoMemoryDirectory"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(decode(bytes))?.[1];
