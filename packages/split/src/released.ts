import { join, posix, relative } from 'node:path';
import { isInside } from '@memfleet/base/files';
import { checkoutsOf, isTracked } from '@memfleet/base/git';
import {
  type Agent,
  bornAt,
  type Fleet,
  guessedSighting,
  hasMark,
  keyOfStore,
  labelOf,
  mainRootOf,
  ownSettingsFile,
  placeOf,
  recordedAt,
  sightingsOf,
  storeOf,
  wasAddedWithAgent,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { readLedger, readRecordUnlessDamaged, type Sighting } from '@memfleet/model/store';
import { hasSessions } from '@memfleet/model/transcripts';
import { everNamedBy } from './named-before.ts';
import { type Answers, flagFor, namesOf, question, whoseWasIt } from './questions.ts';
import { formerNamesOf, hasComeFrom } from './renamed-by-git.ts';

// An agent whose settings name no store of its own has no identity. It gets an earlier store back only if an undo
// recorded that it took the store from this very directory, or if the user says so.

const isAt = (fleet: Fleet, agent: Agent, seen: Sighting) =>
  placeOf(fleet, agent) === seen.place && (!seen.mark || hasMark(fleet, agent, seen));

/** The agent that lost this store through an undo or through git, while a copy of that agent still names the store. */
export function releasedTo(
  fleet: Fleet,
  store: string,
  users: Agent[],
  { keeps, leaves }: Answers,
): Agent | undefined {
  const staying = users.find((agent) => !leaves.includes(agent));
  const first = firstHolderOf(fleet, store, users, Boolean(staying));
  if (first && keeps.includes(first)) return first;
  if (first && !leaves.includes(first) && !users.some((agent) => keeps.includes(agent))) {
    // --new-store would take an agent off a store of its own.
    const denial =
      staying && !keyOfStore(storeOf(fleet, first)) ? flagFor('keep', [staying]) : flagFor('new', [first]);
    throw question(
      store,
      `an undo took this store from ${first.name}, and the settings of ${namesOf(users)} have come to name it since`,
      `If it is ${first.name}'s, add ${flagFor('keep', [first])}. If not, add ${denial}. If they are one agent under two names, remove the directory that is not wanted.`,
    );
  }
  const seen = sightingsOf(fleet, store).at(-1) ?? guessedSighting(fleet, store);
  const isHeld = (agent: Agent) =>
    keeps.includes(agent) ||
    (seen.isReleased
      ? isAt(fleet, agent, seen)
      : placeOf(fleet, agent) === seen.place || hasMark(fleet, agent, seen));
  if (users.some(isHeld)) return undefined;
  const storeless = fleet.agents.filter(
    (one) =>
      !one.isRoot && ((seen.isReleased && !hasStoreBack(fleet, one)) || keyOfStore(storeOf(fleet, one))),
  );
  const agent =
    storeless.find((one) => hasMark(fleet, one, seen)) ??
    storeless.find((one) => !users.includes(one) && !hasOwnMark(fleet, one) && mayHaveHad(fleet, one, seen));
  if (!agent || users.includes(agent) || leaves.includes(agent)) return undefined;
  if ((seen.isReleased && isAt(fleet, agent, seen)) || keeps.includes(agent)) return agent;
  if (!seen.isReleased && !answerMatters(fleet, store, agent)) return undefined;
  throw isItTheSame(agent, seen);
}

/** The agent that an undo took this store from, if a pull has since put the store in another directory's settings. */
function firstHolderOf(fleet: Fleet, store: string, users: Agent[], isWanted: boolean): Agent | undefined {
  const namedAt = (agent: Agent) => fleet.files.stat(ownSettingsFile(fleet, agent).path)?.mtimeMs ?? 0;
  const undos = sightingsOf(fleet, store).filter(
    ({ releasedAt }) => releasedAt && users.some((agent) => namedAt(agent) > releasedAt),
  );
  const isUnsettled = isWanted && sightingsOf(fleet, store).at(-1)?.isReleased && ownsMemories(fleet, store);
  return fleet.selected.find(
    (agent) =>
      undos.some(
        (seen) =>
          hasMark(fleet, agent, seen) || formerNamesOf(fleet, agent).includes(posix.basename(seen.place)),
      ) &&
      (keyOfStore(storeOf(fleet, agent)) ||
        (isUnsettled && !users.includes(agent) && !hasStoreBack(fleet, agent))) &&
      answerMatters(fleet, store, agent),
  );
}

/** Whether the store that the agent names was made for this very directory. */
const hasOwnMark = (fleet: Fleet, agent: Agent) =>
  sightingsOf(fleet, storeOf(fleet, agent)).some((seen) => hasMark(fleet, agent, seen));

/** Whether git has given this agent alone a store that an undo had taken. That outweighs its directory, which a pull may reuse. */
function hasStoreBack(fleet: Fleet, agent: Agent): boolean {
  const store = storeOf(fleet, agent);
  const isAlone = fleet.agents.every((other) => other === agent || storeOf(fleet, other) !== store);
  return isAlone && Boolean(sightingsOf(fleet, store).at(-1)?.isReleased);
}

const cameThroughGit = (fleet: Fleet, { dir }: Agent) => isTracked(fleet, join(dir, 'CLAUDE.md'));

/** Whether the agent has this store in another worktree, whose settings have not been merged yet. */
function hasItElsewhere(fleet: Fleet, agent: Agent, store: string): boolean {
  // An added agent has had its settings from the start, so a namesake without them is another agent.
  if (wasAddedWithAgent(store)) return false;
  const namesIt = (root: string) =>
    storeOf(fleet, { ...agent, dir: join(root, relative(fleet.root, agent.dir)) }) === store;
  if (!isInside(fleet.root, agent.dir) || !checkoutsOf(fleet.files, fleet.root).some(namesIt)) return false;
  const recorded = recordedAt(fleet, store) ?? 0;
  // A directory that is younger than the store may be a new agent's, with an old name.
  if (bornAt(fleet, agent) > recorded) return false;
  if (fleet.root === mainRootOf(fleet)) return true;

  // A worktree's directory is the same agent only if git has brought it, and neither checkout has made it anew since.
  const born = bornAt(fleet, agent, fleet.root);
  const worktreeBorn = bornAt(fleet, fleet.agents[0] as Agent, fleet.root);
  const wasRemade = bornAt(fleet, agent) > born || (worktreeBorn <= recorded && born > recorded);
  // If it had those settings and has dropped them, the agent may have been retired there.
  return cameThroughGit(fleet, agent) && !wasRemade && !everNamedBy(fleet, agent).includes(store);
}

/** Whether the next split gives this store back to the agent with no question. */
export const isDueTo = (fleet: Fleet, agent: Agent, seen: Sighting): boolean =>
  placeOf(fleet, agent) === seen.place &&
  (seen.isReleased ? isAt(fleet, agent, seen) : hasItElsewhere(fleet, agent, seen.store));

export function mayHaveHad(fleet: Fleet, agent: Agent, seen: Sighting): boolean {
  // A copy of the repo may have used the store since this agent did.
  const all = [seen, ...sightingsOf(fleet, seen.store)];
  if (all.some((one) => hasMark(fleet, agent, one))) return true;
  // The store was filled from the store that this agent names now, so it may have been made for this agent.
  const current = storeOf(fleet, agent);
  const wasFilledFromCurrent =
    !keyOfStore(current) &&
    !agent.isRoot &&
    readRecordUnlessDamaged(fleet.files, seen.store)?.sources.has(current);
  if (wasFilledFromCurrent) return true;
  if (mayBeRenamed(fleet, agent, seen) || hasComeFrom(fleet, agent, seen.place)) return true;
  if (formerNamesOf(fleet, agent).includes(posix.basename(seen.place))) return true;
  const places = all.map(({ place }) => place);
  if (!places.includes(placeOf(fleet, agent)) && labelOf(seen.store) !== agent.name) return false;
  const recorded = recordedAt(fleet, seen.store);
  // A directory that only a worktree has gets no mark, and the main checkout may have recorded the store again since.
  const wasTakenHere = all.some((one) => one.isReleased && !one.mark && one.place === placeOf(fleet, agent));
  if (
    seen.isReleased ||
    wasTakenHere ||
    recorded === undefined ||
    (!seen.mark && bornAt(fleet, agent) <= recorded)
  )
    return true;
  // The directory is younger than the record, but git recreates directories when it switches branches, and so does
  // restoring a backup.
  const seenBorn = seen.project.checkout === mainRootOf(fleet) && Number.parseFloat(seen.mark ?? '');
  const isRestored = bornAt(fleet, fleet.agents[0] as Agent) > Math.min(recorded, seenBorn || recorded);
  return isRestored || cameThroughGit(fleet, agent);
}

/**
 * Whether git may have renamed the store's agent to this agent: the old agent has gone since the last split, and this
 * agent is tracked and has no store.
 */
function mayBeRenamed(fleet: Fleet, agent: Agent, { store, place }: Sighting): boolean {
  const { pairings } = readLedger(fleet.files, fleet.environment.stateDir);
  return (
    keyOfStore(storeOf(fleet, agent)) !== undefined &&
    !agent.isRoot &&
    !pairings.some(({ stores }) => stores.includes(store)) &&
    !fleet.agents.some((one) => storeOf(fleet, one) === store || placeOf(fleet, one) === place) &&
    cameThroughGit(fleet, agent)
  );
}

export function ownsMemories({ files, environment }: Fleet, store: string): boolean {
  if (files.stat(join(store, INDEX_NAME))?.size) return true;
  const all = [...readLedger(files, environment.stateDir).ownerships.values()].flat();
  return all.some(({ owners }) => owners.includes(store));
}

/** Even for an empty store, the answer decides who owns the past sessions in the agent's directory. */
const answerMatters = (fleet: Fleet, store: string, agent: Agent) =>
  ownsMemories(fleet, store) || hasSessions(fleet.files, agent);

/** Which of the stores that nobody uses an agent is to get back. `unused` has the last sighting of each. */
export function formerStoreOf(
  fleet: Fleet,
  agent: Agent,
  unused: Sighting[],
  { formerStores }: Answers,
): string | undefined {
  const chosen = unused.findLast(({ store }) => formerStores.get(store) === agent);
  const open = unused.filter(({ store }) => !formerStores.has(store));
  const sure = chosen ?? open.findLast((seen) => isDueTo(fleet, agent, seen));
  if (sure) return sure.store;
  const possible = open.filter(
    (seen) =>
      mayHaveHad(fleet, agent, seen) &&
      !fleet.agents.some((other) => other !== agent && hasMark(fleet, other, seen)) &&
      answerMatters(fleet, seen.store, agent),
  );
  const likeliest = possible.findLast((seen) => hasMark(fleet, agent, seen)) ?? possible.at(-1);
  if (!likeliest || !fleet.selected.includes(agent)) return undefined;
  throw whoseWasIt(likeliest.store, [agent]);
}

const isItTheSame = (agent: Agent, { store, place }: Sighting) =>
  question(
    store,
    `this store belonged to an agent in ${place}, and the records do not show whether ${agent.name} is that agent`,
    `If it is, add ${flagFor('keep', [agent])}. If not, add ${flagFor('new', [agent])}.`,
  );
