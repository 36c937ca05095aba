import { fingerprint, sha256 } from '@memfleet/base/files';
import { linksIn, relinked } from './links.ts';
import { pathInStore } from './listing.ts';
import { withoutPin } from './pin.ts';
import type { Memory, Store } from './read.ts';

/** `<hash of the memory's file>:<hash of its entries>`. A part that is not known is empty. */
export type Version = string;

export function versionFrom(bytes: Uint8Array | undefined, entries: string[]): Version {
  // Link targets are left out, so that renaming the file does not change the hash.
  const wording = entries.map((text) => relinked(text, linksIn(text), () => '')).join('\n');
  return `${bytes ? sha256(bytes).slice(0, 16) : '-'}:${fingerprint(withoutPin(wording)).slice(0, 10)}`;
}

export const versionOf = ({ files, dir }: Store, { file, entries }: Memory): Version =>
  versionFrom(
    file ? files.read(pathInStore(dir, file)) : undefined,
    entries.map(({ text }) => text),
  );

const part = (version: Version | undefined, index: number) => version?.split(':')[index] || undefined;

export const hasSameFile = (one: Version, other: Version | undefined): boolean =>
  part(one, 0) === part(other, 0);

/** True as well if `other` has no hash of its entries. */
export const hasSameEntries = (one: Version, other: Version | undefined): boolean =>
  part(one, 1) === (part(other, 1) ?? part(one, 1));
