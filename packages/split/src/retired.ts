import { isAbsolute, join } from 'node:path';
import { type Agent, type Fleet, isInOurFolder } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readLedger } from '@memfleet/model/store';

/** When this store's agent was retired, unless that was undone. */
export function retiredAt({ files, environment }: Fleet, store: string): number | undefined {
  const last = readLedger(files, environment.stateDir).renamings.findLast((one) => one.store === store);
  return last && isAbsolute(last.to) ? last.at : undefined;
}

/** Where `agent retire` has put this store's memories. They are due back if git or a backup has restored its agent. */
export function archivesOf({ files, environment }: Fleet, agent: Agent, store: string): string[] {
  const { renamings } = readLedger(files, environment.stateDir);
  // An undo frees the archive's name, and another agent's retirement may take it.
  const lastUseOf = (archive: string) => renamings.findLast(({ from, to }) => [from, to].includes(archive));
  return renamings
    .filter((one) => one.store === store && isAbsolute(one.to) && one === lastUseOf(one.to))
    .map(({ to }) => join(to, 'memory'))
    .filter((dir) => files.stat(join(dir, INDEX_NAME))?.size && isInOurFolder(files, agent, store));
}
