import { memoizeWeakly } from '@memfleet/base/files';
import { type AgentContext, type FleetStore, storesIn } from '@memfleet/model';

export const TIDY = '`memfleet memory tidy`';

/** Each memory store that some agent or subagent is given. */
export const storesInUse = memoizeWeakly((contexts: AgentContext[]): FleetStore[] =>
  storesIn(contexts).filter(({ via }) => via),
);
