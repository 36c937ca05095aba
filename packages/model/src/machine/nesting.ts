import { dirname } from 'node:path';
import { portablePath } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import type { Agent, Fleet } from '../fleet/types.ts';
import { type FleetStore, storesOf } from '../ownership/catalog.ts';
import { keyOfStore } from '../ownership/default-stores.ts';
import { storeOf } from '../ownership/identity.ts';

/**
 * Outside git, a project in a folder of projects looks like that folder's agent. It is taken for a project if the client
 * gives it a store of its own, and neither a config nor a folder named `agents` says otherwise.
 */
export function isProjectOfItsOwn(fleet: Fleet, agent: Agent): boolean {
  if (agent.dir === fleet.root || fleet.configFile) return false;
  if (/(?:^|\/)\.?agents\//.test(portablePath(fleet.root, agent.dir))) return false;
  const store = storeOf(fleet, agent);
  return keyOfStore(store) === projectKey(agent.dir) && fleet.files.stat(dirname(store)) !== undefined;
}

/** A fleet's stores, without those whose agents are really projects of their own. */
export const ownStoresOf = (fleet: Fleet): FleetStore[] =>
  storesOf(fleet).filter(
    ({ agents }) => agents.length === 0 || !agents.every((agent) => isProjectOfItsOwn(fleet, agent)),
  );
