import { isAbsolute, join } from 'node:path';
import { type Agent, type Fleet, isInOurFolder, placeOf, sightingsOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readLedger, readRecord } from '@memfleet/model/store';
import { type Answers, flagFor, question } from './questions.ts';

/** The retirement of this store's agent, unless that was undone. */
export function retirementOf(
  { files, environment }: Fleet,
  store: string,
): { from: string; at: number } | undefined {
  const last = readLedger(files, environment.stateDir).renamings.findLast((one) => one.store === store);
  return last && isAbsolute(last.to) ? last : undefined;
}

/** When the retirement of this store's agent was last undone, or zero. */
export const returnedAt = ({ files, environment }: Fleet, store: string): number =>
  readLedger(files, environment.stateDir).renamings.findLast(
    (one) => one.store === store && isAbsolute(one.from),
  )?.at ?? 0;

/**
 * Throws if archived memories would go to an agent that may be another: a teammate's copy of the retired one, or a
 * later agent of that name to which a merge has given the retired one's settings.
 */
export function assertIsRetiredAgent(fleet: Fleet, agent: Agent, store: string, { keeps }: Answers): void {
  const retirement = retirementOf(fleet, store);
  if (!retirement || keeps.includes(agent) || archivesOf(fleet, agent, store).length === 0) return;
  const name = retirement.from;
  const hadSuccessor = readLedger(fleet.files, fleet.environment.stateDir).pairings.some(
    ({ stores: [later = '', earlier], isSame }) => {
      const seen = !isSame && earlier === store && sightingsOf(fleet, later).at(-1);
      return seen && seen.place === placeOf(fleet, agent) && readRecord(fleet.files, later);
    },
  );
  if (name === agent.name && !hadSuccessor) return;
  throw question(
    store,
    `${name} had this store until it was retired, and the records do not show whether ${name === agent.name ? "today's " : ''}${agent.name} is that agent`,
    `If it is, add ${flagFor('keep', [agent])}, and it gets the archived memories. If not, add ${flagFor('new', [agent])}.`,
  );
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
