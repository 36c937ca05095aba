import { fingerprint } from '@memfleet/base/files';
import { ledgerEntriesIn } from '@memfleet/history';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, ROOT_PLACE } from '@memfleet/model';
import {
  addToLedger,
  MEMORY_MOVED,
  memoriesIn,
  noteOf,
  type Ownership,
  readLedger,
  readStore,
  versionOf,
} from '@memfleet/model/store';
import type { Commands } from './deletions.ts';
import type { Repository } from './git/repository.ts';

// A memory that is given to an agent moves to that agent's store, which every machine sees. The root's store also has
// memories that are still to be split, so the files do not show that a memory was given to the root. Another machine
// would hand it back to its writer. So a commit's message says so, by a hash of the memory.

const hashOf = ({ id, origin, version }: Pick<Ownership, 'id' | 'origin' | 'version'>) =>
  fingerprint(`${id} ${origin ?? version}`);

const isChosen = ({ evidence }: Ownership) => evidence === 'assigned';
const isRoots = ({ owners }: Ownership) => String(owners) === ROOT_PLACE;

export interface GivenToRoot {
  /** The hashes of the memories that the user has given to the root, on any machine. */
  hashes: Set<string>;
  /** The lines that tell other machines what was decided here since the last sync. */
  lines: string;
}

export async function givenToRoot(
  repository: Repository,
  commits: (string | undefined)[],
  commands: Commands,
): Promise<GivenToRoot> {
  const tips = commits.filter((commit) => commit !== undefined);
  const options = ['--no-show-signature', '--date-order', '--reverse', '--format=%B', '--grep=^root '];
  const log = tips.length > 0 ? await repository.text(['log', ...options, ...tips]) : '';
  const hashes = new Set<string>();
  const follow = (text: string) => {
    for (const [, verb, hash = ''] of text.matchAll(/^root (gets|loses) (\w+)$/gm))
      if (verb === 'gets') hashes.add(hash);
      else hashes.delete(hash);
  };
  follow(log);

  const decided = new Map(commands().flatMap(decisionsIn));
  const lines = [...decided]
    .filter(([hash, isGiven]) => hashes.has(hash) !== isGiven)
    .map(([hash, isGiven]) => `\nroot ${isGiven ? 'gets' : 'loses'} ${hash}`)
    .join('');
  follow(lines);
  return { hashes, lines };
}

/** For each memory whose owner a command chose: whether it is now the root's by that choice. */
function decisionsIn(journal: ReturnType<Commands>[number]): [string, boolean][] {
  // The undo of a split keeps the owners that it chose.
  const isTakenBack =
    journal.status === 'undone' && journal.operations?.some(({ kind }) => kind === MEMORY_MOVED);
  return ledgerEntriesIn(journal)
    .flatMap(({ ownerships = [] }) => ownerships.filter(isChosen))
    .map((one) => [hashOf(one), isRoots(one) && !isTakenBack]);
}

/** Enters in this machine's ledger what other machines have given to the root. Returns whether any of it is new. */
export function recordGivenToRoot(draft: Draft, fleet: Fleet, dir: string, { hashes }: GivenToRoot): boolean {
  if (hashes.size === 0) return false;
  const { stateDir } = fleet.environment;
  const ledger = readLedger(fleet.files, stateDir);
  const recorded = ledger.ownerships.get(dir) ?? [];
  // What a sync has brought has no writer here, and stays with the root in any case.
  const arrived = new Set(ledger.arrivals.get(dir)?.flatMap(({ ids }) => ids));
  const known = new Set(recorded.filter((one) => isChosen(one) && isRoots(one)).map(hashOf));
  const ownerships = memoriesIn(readStore(fleet.files, dir))
    .filter(({ memory }) => !arrived.has(memory.id))
    .map(({ store, memory }) => ({
      store: dir,
      id: memory.id,
      version: versionOf(store, memory),
      origin: noteOf(store, memory)?.originSessionId,
      owners: [ROOT_PLACE],
      evidence: 'assigned',
      stays: true,
    }))
    .filter((one) => hashes.has(hashOf(one)) && !known.has(hashOf(one)));
  addToLedger(draft, stateDir, { ownerships });
  return ownerships.length > 0;
}
