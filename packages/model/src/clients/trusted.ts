import { memoizeWeakly } from '@memfleet/base/files';
import type { Fleet } from '../index.ts';

const copies = new WeakSet<Fleet>();

/** A copy of the fleet that counts as trusted. Its users have trusted the project, though a CI machine may not have. */
export const asTrusted = memoizeWeakly((fleet: Fleet): Fleet => {
  const copy = { ...fleet };
  copies.add(copy);
  return copy;
});

export const isTakenAsTrusted = (fleet: Fleet): boolean => copies.has(fleet);
