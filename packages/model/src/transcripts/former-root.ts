import { basename, dirname, join } from 'node:path';
import { selfAndAncestors } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import { promptHistory } from './attribution.ts';
import type { Roster } from './roster.ts';
import { launchOf, transcriptsIn } from './sessions.ts';

/**
 * Where the repo was when the client made this default store. A project key cannot be turned back into a path, so the
 * path is taken from past sessions.
 */
export function formerRootOf(fleet: Roster, storeDir: string): string | undefined {
  const { files } = fleet;
  const [key, projects] = [basename(dirname(storeDir)), dirname(dirname(storeDir))];
  if (basename(projects) !== 'projects') return undefined;
  const rootAbove = (dir: string | undefined) =>
    dir && selfAndAncestors(dir).find((candidate) => projectKey(candidate) === key);
  for (const { name } of files.list(projects).filter((entry) => entry.name.startsWith(key.slice(0, 200)))) {
    for (const { file } of transcriptsIn(files, join(projects, '..'), name)) {
      const root = rootAbove(launchOf(files, file).dir);
      if (root) return root;
    }
  }
  return [...promptHistory(fleet).values()].map(({ dir }) => rootAbove(dir)).find(Boolean);
}
