import { join } from 'node:path';
import { diskView, type FileView } from '@memfleet/base/files';
import { clientOf } from '../claude-code/index.ts';
import type { Environment } from '../environment.ts';
import type { Agent, Fleet } from '../fleet/types.ts';

export const LONE_STORE = 'unused';

/** A dummy fleet for listing and searching a store that has no project. Its root does not exist, so no plan can apply. */
export function fleetOfLoneStore(environment: Environment, store: string): Fleet {
  const [disk, root] = [diskView({ limitsTotal: true }), `${store}.project`];
  const settingsFile = join(root, 'settings.json');
  const settings = Buffer.from(JSON.stringify({ autoMemoryDirectory: store }));
  const files: FileView = { ...disk, read: (path) => (path === settingsFile ? settings : disk.read(path)) };
  const { configDir } = environment;
  const agents: Agent[] = [
    { name: LONE_STORE, dir: root, configDir, settingsFile, bare: true, isRoot: true, reason: '' },
  ];
  const workspace = { root, files, environment, config: {}, configFile: undefined, client: clientOf() };
  return { ...workspace, agents, selected: agents, passedOver: [] };
}
