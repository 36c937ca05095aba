import { basename } from 'node:path';
import { groupBy, isSameDir, MemfleetError } from '@memfleet/base/files';
import { cameAlone } from '@memfleet/base/git';
import {
  type Agent,
  contextOf,
  type Fleet,
  isInOurFolder,
  keeperOf,
  keyOfStore,
  labelOf,
  type OtherProject,
  otherProjectOn,
  ownSettingsFile,
  recordedAt,
  storeOf,
} from '@memfleet/model';
import { readLedger, readRecord } from '@memfleet/model/store';
import { hasSessions } from '@memfleet/model/transcripts';
import { type Answers, flagFor, isItOurs, namesOf, question } from './questions.ts';
import { ownsMemories, releasedTo } from './released.ts';
import { takenOverBy } from './renamed-by-git.ts';

/** Who uses one store today, and who is entitled to it. */
export interface Claim {
  dir: string;
  users: Agent[];
  /** The one agent that keeps using it after the split. */
  keeper: Agent | undefined;
  /** The agent that memfleet made it for. It owns every memory there that no other agent wrote. */
  owner: Agent | undefined;
  otherProject: OtherProject | undefined;
}

/** Gives the store that an agent once had and is to get back. */
type FormerOf = (agent: Agent) => string | undefined;

export function claimsOf(fleet: Fleet, agents: Agent[], answers: Answers, formerOf: FormerOf): Claim[] {
  const dirs = new Map<unknown, string>();
  const dirOf = (agent: Agent) => {
    const dir = storeOf(fleet, agent);
    // One directory may be mounted in two places.
    const inode = fleet.files.stat(dir)?.inode;
    const first = dirs.get(inode) ?? dir;
    dirs.set(inode, first);
    return isSameDir(fleet.files, first, dir) ? first : dir;
  };
  const claims = [...groupBy(agents, dirOf)].map(([dir, users]) =>
    claimOn(fleet, dir, users, answers, formerOf),
  );
  assertProjectIsKnown(fleet, claims, answers);
  assertNoneIsBack(fleet, claims, answers);
  return claims;
}

function claimOn(fleet: Fleet, dir: string, users: Agent[], answers: Answers, formerOf: FormerOf): Claim {
  const { keeps, leaves } = answers;
  const [first] = users as [Agent];
  const chosen = users.filter((agent) => keeps.includes(agent));
  const other = otherProjectOn(fleet, dir, first);
  const otherProject = other?.through === 'setting' && chosen.length > 0 ? undefined : other;
  const claim = { dir, users, keeper: undefined, owner: undefined, otherProject };
  if (otherProject?.through === 'setting') assertNotOneAgent(fleet, dir, users, answers);
  if (otherProject) return claim;
  const root = users.find(({ isRoot }) => isRoot);
  const isRecorded = readRecord(fleet.files, dir) !== undefined;
  if (root) return { ...claim, keeper: root };
  if (!(isRecorded || isInOurFolder(fleet.files, first, dir))) {
    const sole = soleUserOrNamer(fleet, users);
    if (sole && keyOfStore(dir) && answers.relocates.includes(sole)) return { ...claim, owner: sole };
    // To be the last one left on a default store does not make it the agent's own.
    return sole && keyOfStore(dir) && formerOf(sole) ? claim : { ...claim, keeper: sole };
  }
  // After an undo, a copy of the owner may be the only one whose settings still name the store.
  const returning = chosen.length > 1 ? undefined : releasedTo(fleet, dir, users, answers);
  const rivals = [...chosen, ...keeps.filter((agent) => agent === returning)];
  if (rivals.length > 1)
    throw new MemfleetError(`${namesOf(rivals)} cannot all keep this store`, {
      code: 'usage',
      file: dir,
      nextStep:
        'Name one of them. If they are one agent under two names, remove the directory that is not wanted.',
    });
  if (returning) return { ...claim, owner: returning };
  const staying = users.filter((agent) => !leaves.includes(agent));
  const candidates = chosen.length > 0 ? chosen : staying;
  const recorded = keeperOf(fleet, dir, candidates);
  // A commit may have moved the recorded agent to another directory, and left a copy in its place.
  const hasMoved =
    recorded &&
    candidates.some(
      (agent) => agent !== recorded && takenOverBy(fleet, agent).some((one) => one.dir === recorded.dir),
    );
  const keeper = hasMoved ? undefined : recorded;
  if (!keeper && staying.length > 0 && users.some((agent) => fleet.selected.includes(agent)))
    throw question(
      dir,
      `${namesOf(users)} name this store, and the records do not show whose it is`,
      `Add ${users.map((agent) => flagFor('keep', [agent])).join(' or ')}. That agent keeps the memories, and each other gets a new store.`,
    );
  const leaving = staying.filter((agent) => agent !== keeper && fleet.selected.includes(agent));
  const isAtStake = chosen.length === 0 && leaving.length > 0 && ownsMemories(fleet, dir);
  const twin =
    isAtStake &&
    leaving.find((agent) => cameAlone(fleet, ownSettingsFile(fleet, agent).path, `/${basename(dir)}"`));
  if (twin) throw mayBeOneAgent(dir, users, [twin]);
  return { ...claim, keeper, owner: isRecorded || users.length > 1 ? keeper : undefined };
}

/** A rename here and another from a pull leave one agent in two directories. Each would get only part of its memories. */
function assertNotOneAgent(fleet: Fleet, dir: string, users: Agent[], { leaves }: Answers): void {
  const isRenamed = (agent: Agent) => !agent.isRoot && agent.name !== labelOf(dir);
  if (users.length < 2 || !users.every(isRenamed) || users.every((agent) => leaves.includes(agent))) return;
  if (users.some((agent) => hasSessions(fleet.files, agent))) throw mayBeOneAgent(dir, users, users);
}

const mayBeOneAgent = (dir: string, users: Agent[], leaving: Agent[]) =>
  question(
    dir,
    `${namesOf(users)} name this store, and may be one agent under two names`,
    `If so, remove the directory that is not wanted. If not, add ${flagFor('new', leaving)}.`,
  );

/** A pull brings back the old directory of an agent that was renamed here before it had a store, with a store in it. */
function assertNoneIsBack(fleet: Fleet, claims: Claim[], { leaves }: Answers): void {
  const { renamings } = readLedger(fleet.files, fleet.environment.stateDir);
  for (const { dir, users, keeper } of claims)
    for (const { from, to, at } of renamings.filter(({ store }) => store === dir)) {
      const renamed = users.find((agent) => agent.name === to && agent !== keeper && !leaves.includes(agent));
      if (!renamed || !fleet.selected.includes(renamed)) continue;
      const old = claims.find((claim) => claim.keeper?.name === from && labelOf(claim.dir) === from);
      if (old && ownsMemories(fleet, old.dir) && (recordedAt(fleet, old.dir) ?? 0) < at)
        throw question(
          old.dir,
          `${from} was renamed to ${to} and is here again, so the two may be one agent`,
          `If so, remove the directory that is not wanted. If not, add ${flagFor('new', [renamed])}.`,
        );
    }
}

/** All of a project's stores are in doubt together, so one question covers them. */
function assertProjectIsKnown(fleet: Fleet, claims: Claim[], { leaves }: Answers): void {
  const isOpen = (agent: Agent) => fleet.selected.includes(agent) && !leaves.includes(agent);
  const open = claims.filter(({ otherProject, users }) => otherProject?.isUnsure && users.some(isOpen));
  const { dir, otherProject } = open[0] ?? {};
  if (!dir || !otherProject) return;
  const agents = open.flatMap(({ users }) => users);
  throw isItOurs(dir, otherProject, agents);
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
