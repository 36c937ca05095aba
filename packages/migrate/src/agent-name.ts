import { AGENT_NAME, AGENT_NAME_RULE } from '@memfleet/model';

/** `--agent` and `--to` give these a meaning of their own. */
const RESERVED = ['all', 'shared', 'team', 'local'];

/** Why no agent can be given this name. */
export function faultInName(name: string): string | undefined {
  if (!AGENT_NAME.test(name)) return AGENT_NAME_RULE;
  return RESERVED.includes(name) ? 'that name has a meaning of its own' : undefined;
}
