import { memoize, memoizeWeakly } from '@memfleet/base/files';
import type { Fleet } from '@memfleet/model';
import { gitStatusOf } from '@memfleet/model';

/** The status of a checkout, or undefined if git cannot give it. git runs once for each. */
export const checkoutStatusIn = memoizeWeakly((fleet: Fleet) =>
  memoize((checkout: string) => gitStatusOf(fleet, checkout)),
);
