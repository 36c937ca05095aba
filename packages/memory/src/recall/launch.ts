// Works out which stores a running session may read. It needs the whole model, so the hook caches the answer.
import { basename, resolve } from 'node:path';
import { diskView, type FileView, pathIn, unique } from '@memfleet/base/files';
import { type Agent, environmentOf, loadFleet, type Variables } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { UNSORTED_FOLDER } from '@memfleet/model/store';
import type { Folder } from './folders.ts';
import { readableBy } from './readable.ts';

/** How a session was started, as far as its hook can see. */
export interface Launch {
  dir: string;
  role?: string;
  /** The file that was passed to `--settings`, or false for none. Undefined where the system does not show that. */
  settings?: string | false;
  variables: Variables;
}

export interface Readable {
  folders: Folder[];
  /** The answer holds while these files stay as they are. */
  dependsOn: string[];
}

/** Settings, manifests, the config and git's link. The client rewrites `.claude.json` all the time. */
const DECIDES = /^(?!\.claude\.json$).*\.json$|^\.memfleetrc|^\.git$/;

export function readableFrom({ dir, role, settings, variables }: Launch): Readable {
  const disk = diskView();
  const asked = new Set<string>();
  const noted = (path: string) => {
    if (DECIDES.test(basename(path)) && disk.stat(path)?.kind !== 'dir') asked.add(path);
    return path;
  };
  const files: FileView = {
    ...disk,
    read: (path) => disk.read(noted(path)),
    stat: (path) => disk.stat(noted(path)),
  };
  const fleet = loadFleet({ dir, environment: environmentOf(variables), files });
  const { configDir } = fleet.environment;
  const launchDir = disk.realPath(dir);
  const agent: Agent = { name: '', reason: '', isRoot: false, dir: launchDir, configDir, role };
  // Agents that differ only in `--settings` look alike, so each gets only what all of them may read.
  const lookalikes =
    settings === undefined ? fleet.agents.filter((one) => one.dir === launchDir && one.settingsFile) : [];
  const [own = [], ...others] = [
    settings ? resolve(dir, settings) : undefined,
    ...lookalikes.map((one) => one.settingsFile),
  ].map((settingsFile) => readableBy(fleet, { ...agent, settingsFile }));
  const folders = own.filter((folder) => others.every((some) => some.some((one) => one.dir === folder.dir)));
  const indexes = folders.flatMap(({ dir: store, loads }) => [
    pathIn(store, UNSORTED_FOLDER, INDEX_NAME),
    ...(Array.isArray(loads) ? [pathIn(store, INDEX_NAME)] : []),
  ]);
  const definition = role
    ? [launchDir, fleet.root].map((one) => pathIn(one, '.claude', 'agents', `${role}.md`))
    : [];
  return { folders, dependsOn: unique([...asked, ...indexes, ...definition]) };
}
