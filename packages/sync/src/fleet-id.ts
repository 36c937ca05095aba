import { fingerprint, listOf, MemfleetError } from '@memfleet/base/files';
import { nodeCrypto } from '@memfleet/base/lazy';
import { AGENT_NAME, AGENT_NAME_RULE } from '@memfleet/model';
import { FleetQuestion } from './fleet-question.ts';
import type { Project } from './project.ts';

/**
 * A fleet's id is the name of its branch. A sign identifies the fleet's project: `<first commit>-<origin>`, with `none`
 * for an unknown part. An id that memfleet makes starts with a sign, and tags record any further signs.
 */
export interface RemoteFleet {
  id: string;
  tip: string;
  tags: string[];
}

const NONE = 'none';
const SIGN = /^([0-9a-f]{16}|none)-([0-9a-f]{16}|none)(-[0-9a-f]{8})?$/;

function partsOf(sign: string) {
  const [commit, origin, random] = (SIGN.exec(sign)?.slice(1) ?? []).map((part) =>
    part === NONE ? undefined : part,
  );
  return { commit, origin, random };
}

/** A project's signs. There are several if the origin's host is an ssh alias, and none if nothing is known. */
export function signsOf({ firstCommit, origin }: Project): string[] {
  const urls = origin?.hosts.map((host) => `${host}/${origin.path}`) ?? [];
  // An origin that is a local path may be any project on another machine. So it counts only together with a first
  // commit.
  const names = origin && urls.length === 0 && firstCommit ? [origin.path] : urls;
  const origins = names.length > 0 || !firstCommit ? names.map((name) => fingerprint(name)) : [NONE];
  return origins.map((part) => `${firstCommit?.slice(0, 16) ?? NONE}-${part}`);
}

/** Projects from one template share a first commit, so that alone proves nothing. */
function compare(sign: string, other: string): 'same' | 'maybe' | 'other' {
  const [a, b] = [partsOf(sign), partsOf(other)];
  if (a.origin && a.origin === b.origin)
    return a.commit && b.commit && a.commit !== b.commit ? 'maybe' : 'same';
  return a.commit && a.commit === b.commit ? 'maybe' : 'other';
}

const fits = (signs: string[], { id, tags }: RemoteFleet, as: 'same' | 'maybe') =>
  signs.some((sign) => [id, ...tags].some((other) => compare(sign, other) === as));

/**
 * The fleets that are certainly this project's. A fleet that a user named never is, since it may be one of several sets
 * of memories for the project.
 */
export const certainFleets = (signs: string[], fleets: RemoteFleet[]): RemoteFleet[] =>
  fleets.filter((fleet) => SIGN.test(fleet.id) && fits(signs, fleet, 'same'));

/** The signs that would tell a later clone something new about this fleet. */
export const unrecordedSigns = (signs: string[], { id, tags }: Omit<RemoteFleet, 'tip'>): string[] =>
  signs.filter(
    (sign) =>
      ![id, ...tags].some(
        (known) => known.startsWith(sign) || (!partsOf(sign).commit && compare(sign, known) === 'same'),
      ),
  );

export function assertFleetName(name: string): void {
  if (!AGENT_NAME.test(name) || /\.\.|\.$|\.lock$/.test(name))
    throw new MemfleetError(`"${name}" cannot name a fleet: ${AGENT_NAME_RULE}`, {
      code: 'usage',
      nextStep: 'Choose another name.',
    });
}

/** The fleet to join or to start at the first sync with a remote. `before` is this machine's fleet in its last remote. */
export function chooseFleet(
  signs: string[],
  fleets: RemoteFleet[],
  before: { id?: string; tip?: string },
): string {
  const namesake = fleets.find(({ id }) => id === before.id);
  if (namesake && (namesake.tip === before.tip || partsOf(namesake.id).random)) return namesake.id;

  const certain = certainFleets(signs, fleets);
  const named = certain.filter(({ id }) => signs.includes(id));
  const [only, second] = named.length > 0 ? named : certain;
  if (only && !second) return only.id;

  const fresh = [before.id, signs[0] && newId(signs[0])].find(
    (id) => id && !fleets.some((one) => one.id === id),
  );
  const possible = fleets.filter(
    (fleet) => fleet === namesake || fits(signs, fleet, 'same') || fits(signs, fleet, 'maybe'),
  );
  if (possible.length > 0)
    throw new FleetQuestion(
      `the remote has memories that may be this project's, or those of another project from the same template: ${listOf(possible.map(({ id }) => id))}`,
      [
        ...possible.map(({ id }) => `If they are this project's, add: --fleet ${id}`),
        `To keep this project's memories apart, add: --fleet ${fresh ?? '<a new name>'}`,
        '`memfleet sync --dry-run` shows the fleet of a machine that syncs already. With --fleet, it shows what would come.',
      ].join('\n'),
      { join: possible.map(({ id }) => id), start: fresh },
    );
  if (fresh) return fresh;
  throw new FleetQuestion(
    'this project has no first commit and no origin by which other machines could know it',
    'Give it the same --fleet <name> on each machine.',
    { join: [] },
  );
}

/** Two projects with no origin may have the same sign, so their ids get a random suffix. */
const newId = (sign: string) =>
  partsOf(sign).origin ? sign : `${sign}-${nodeCrypto().randomBytes(4).toString('hex')}`;
