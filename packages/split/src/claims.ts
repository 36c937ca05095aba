import { groupBy, isSameDir } from '@memfleet/files';
import {
  type Agent,
  contextOf,
  dirIdentityOf,
  type Fleet,
  isOwnerElsewhere,
  type OtherProject,
  otherProjectOn,
  ownSettingsFile,
  placeOf,
  recordedAt,
  storeOf,
  wasAtPlaceOf,
  wasMadeFor,
} from '@memfleet/model';
import { readRecord } from '@memfleet/store';

/** Who uses one store today, and who is entitled to it. */
export interface Claim {
  dir: string;
  users: Agent[];
  /** The one agent that keeps using it after the split. */
  keeper: Agent | undefined;
  /** The agent that memfleet made it for. It owns every memory there that no other agent wrote. */
  owner: Agent | undefined;
  /** The records do not show which of these agents is the original, and which are copies of it. */
  isGuess: boolean;
  otherProject: OtherProject | undefined;
}

export function claimsOf(fleet: Fleet, agents: Agent[]): Claim[] {
  const dirs = new Map<unknown, string>();
  const dirOf = (agent: Agent) => {
    const dir = storeOf(fleet, agent);
    // One directory may be mounted in two places.
    const inode = fleet.files.stat(dir)?.inode;
    const first = dirs.get(inode) ?? dir;
    dirs.set(inode, first);
    return isSameDir(fleet.files, first, dir) ? first : dir;
  };
  const withoutOwn = agents.filter(
    (agent) => !agent.isRoot && !wasMadeFor(fleet, agent, storeOf(fleet, agent)),
  );
  const unsplit = withoutOwn.filter(
    (agent) => (readRecord(fleet.files, storeOf(fleet, agent))?.owner?.agent ?? 'root') === 'root',
  );

  return [...groupBy(agents, dirOf)].map(([dir, users]): Claim => {
    const claim = { dir, users, keeper: undefined, owner: undefined, isGuess: false };
    const otherProject = otherProjectOn(fleet, dir, users[0] as Agent);
    if (otherProject) return { ...claim, otherProject };
    const root = users.find(({ isRoot }) => isRoot);
    if (root || !readRecord(fleet.files, dir))
      return { ...claim, otherProject, keeper: root ?? soleUserOrNamer(fleet, users) };

    // After an undo, a copy of the owner may be the only one whose settings still name the store.
    const known =
      [...users, ...withoutOwn].find((agent) => wasMadeFor(fleet, agent, dir)) ??
      unsplit.find((agent) => isOwnerElsewhere(fleet, agent, dir));
    const likely = known ? [known] : likeliestOwners(fleet, dir, users);
    const owner = likely[0] as Agent;
    return {
      ...claim,
      otherProject,
      owner,
      keeper: users.includes(owner) ? owner : undefined,
      isGuess: likely.length > 1,
    };
  });
}

/** The store's only user, or else the only user whose own settings name it. */
function soleUserOrNamer(fleet: Fleet, users: Agent[]): Agent | undefined {
  const namesItItself = (agent: Agent) => {
    const { usable, file } = contextOf(fleet, agent).memory.setting ?? {};
    return (
      usable &&
      (file?.path === ownSettingsFile(fleet, agent).path || (file?.scope === 'local' && !agent.settingsFile))
    );
  };
  const [only, ...others] = users.length === 1 ? users : users.filter(namesItItself);
  return others.length === 0 ? only : undefined;
}

/** The likeliest owners when no directory can be identified, as in a clone. The oldest directory comes first. */
function likeliestOwners(fleet: Fleet, dir: string, users: Agent[]): Agent[] {
  const bornOf = (agent: Agent) => dirIdentityOf(fleet, agent).born;
  const signs = [
    (agent: Agent) => bornOf(agent) <= (recordedAt(fleet, dir) ?? 0),
    (agent: Agent) => placeOf(fleet, agent) === readRecord(fleet.files, dir)?.owner?.place,
    (agent: Agent) => wasAtPlaceOf(fleet, agent, dir),
  ];
  return signs
    .reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), users)
    .toSorted((a, b) => bornOf(a) - bornOf(b));
}
