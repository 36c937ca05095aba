import { memoizeWeakly } from '@memfleet/base/files';
import type { Fleet } from '../index.ts';

const copies = new WeakSet<Fleet>();

/** The fleet as its users' clients see it. They have trusted the project, which the machine that lints it may not have. */
export const asTrusted = memoizeWeakly((fleet: Fleet): Fleet => {
  const copy = { ...fleet };
  copies.add(copy);
  return copy;
});

export const isTakenAsTrusted = (fleet: Fleet): boolean => copies.has(fleet);
