import { basename, join, resolve } from 'node:path';
import {
  expandHome,
  firstFreeName,
  isInside,
  listOf,
  MemfleetError,
  plural,
  truePath,
} from '@memfleet/base/files';
import { checkoutsUsing } from '@memfleet/history';
import { DIR_EMPTIED, Draft, type Plan } from '@memfleet/history/plan';
import { abandonedStores, handOver, isMemory, ownStoreOf, warnOfTeammates } from '@memfleet/memory';
import {
  assertChangeable,
  assertOnlyMemories,
  type Fleet,
  type FleetStore,
  hasFleet,
  showPath,
  storeOf,
} from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import {
  AGENT_MOVED,
  memoriesIn,
  noteIn,
  openStore,
  RECORD_NAME,
  readStore,
  SET_ASIDE_NAME,
  versionOf,
  wouldEnterRepo,
} from '@memfleet/model/store';
import { copyUnsorted, linkUnsorted, ownUnsorted, StoreFolders } from '@memfleet/split';
import { isMovable, moveFiles } from './carry.ts';
import { finishWithBriefs, renameInConfig, replaceConfigEntry } from './config.ts';
import {
  assertNoOtherAgentInside,
  findMember,
  type Member,
  privateStoreOf,
  recordRenaming,
  subagentStoresOf,
  unknownMember,
} from './member.ts';
import { definingFilesOf, filesBelow, filesOfRole, movedFiles } from './parts.ts';
import { warnOfMentions } from './references.ts';

export interface RetireOptions {
  /** The agent or subagent that takes over its memories. Without one, they are archived. */
  to?: string;
}

export interface RetirePlan extends Plan {
  /** The private directory that gets its files, and the memories that nobody takes over. */
  archive: string;
}

/** Takes an agent or a subagent out of the fleet. For an agent that has already gone, it clears away the store. */
export function planRetireAgent(fleet: Fleet, name: string, { to }: RetireOptions = {}): RetirePlan {
  if (hasFleet(fleet)) assertChangeable(fleet);
  const { files } = fleet;
  const draft = new Draft(files, fleet.root);
  // The store can be named by its path too, since a new agent may have taken the old agent's name.
  const abandoned = abandonedStores(fleet).filter(
    (store) =>
      store.name === name || store.dir === resolve(fleet.root, expandHome(name, fleet.environment.home)),
  );
  const member = findMember(fleet, name);
  if (!member && abandoned.length === 0) throw unknownMember(fleet, name);
  const heir = to === undefined ? undefined : ownStoreOf(fleet, to);
  const stores = member ? storesOf(draft, fleet, member, Boolean(heir)) : abandoned.map(({ dir }) => dir);
  if (heir && (to === name || stores.includes(heir.dir)))
    throw new MemfleetError(`${name} cannot hand its memories to itself`, {
      code: 'usage',
      nextStep: 'Name another agent.',
    });

  const folder = join(
    new StoreFolders(fleet, undefined).fleetFolderIn(fleet.environment.configDir),
    '_retired',
  );
  const archive = firstFreeName(join(folder, basename(name)), (dir) => files.list(dir).length === 0);
  draft.allow(archive);
  for (const dir of stores.filter((one) => files.stat(one))) {
    assertNoCopyElsewhere(fleet, dir);
    if (heir) handOverAll(draft, fleet, { dir, name: basename(name) }, heir);
    archiveStore(
      draft,
      fleet,
      dir,
      firstFreeName(join(archive, 'memory'), (one) => !draft.files.stat(one)),
    );
  }
  const archived = join(archive, 'memory');
  if (!heir && draft.files.stat(join(archived, INDEX_NAME)))
    draft.note(
      member && !member.agent
        ? `To use its memories again, copy the files of ${showPath(fleet, archived)} into a subagent's empty store.`
        : `To use its memories again, run \`memfleet split --from ${showPath(fleet, archived)} --unassigned <agent>\`.`,
    );
  if (member) archiveFiles(draft, fleet, member, join(archive, 'files'));
  if (member?.definition) warnOfMentions(draft, fleet, member);
  if (member?.agent) {
    recordRenaming(draft, fleet, member, archive);
    if (member.agent.listedAs) replaceConfigEntry(draft, fleet, member.agent.listedAs, undefined);
    renameInConfig(draft, fleet, name, heir?.kind === 'agent' ? to : undefined);
  }
  return { ...finishWithBriefs(draft, fleet), archive };
}

function storesOf(draft: Draft, fleet: Fleet, member: Member, hasHeir: boolean): string[] {
  if (member.agent?.isRoot)
    throw new MemfleetError(`${member.name} is the root, which every repo has`, {
      code: 'usage',
      nextStep: 'To hand its memories over, use `memfleet memory move`.',
    });
  assertNoOtherAgentInside(fleet, member);
  const ofSubagent = subagentStoresOf(fleet, member).map((dir) => truePath(fleet.files, dir));
  for (const dir of ofSubagent.filter((one) => !isInside(fleet.root, one) && fleet.files.stat(one)))
    draft.warn(
      `Other projects with a subagent named ${member.name} use ${showPath(fleet, dir)} too, and will find it empty.`,
    );
  const own = privateStoreOf(fleet, member, hasHeir);
  if (own) assertOnlyMemories(fleet, own);
  if (own) draft.record({ kind: AGENT_MOVED, path: own });
  return [...(own ? [own] : []), ...ofSubagent];
}

/** The gate lets a retired agent lose its memories in other checkouts too. A copy of it there is not retired. */
function assertNoCopyElsewhere(fleet: Fleet, dir: string): void {
  for (const { fleet: other, isSameProject } of checkoutsUsing(fleet, [dir])) {
    const names = other.agents.flatMap((agent) => (storeOf(other, agent) === dir ? agent.name : []));
    if (isSameProject && names.length > 1 && fleet.files.stat(join(dir, INDEX_NAME))?.size)
      throw new MemfleetError(
        `${listOf(names)} in ${other.root} name this store, so its memories may be either's`,
        {
          code: 'unsafe-change',
          file: dir,
          nextStep: `Run \`memfleet split\` in ${other.root} first.`,
        },
      );
  }
}

/** Entries that were set aside are not handed over. They go to the archive. */
function handOverAll(
  draft: Draft,
  fleet: Fleet,
  store: Pick<FleetStore, 'dir' | 'name'>,
  heir: FleetStore,
): void {
  const setAside = new Set(noteIn(fleet.files, store.dir, SET_ASIDE_NAME)?.links.map(({ target }) => target));
  const includes: Parameters<typeof handOver>[2][number]['includes'] = (located) =>
    isMemory(located) && (located.memory.entries.length > 0 || !setAside.has(located.memory.id));
  handOver(draft, fleet, [{ store, dir: store.dir, includes }], heir);
  handOverUnsorted(draft, fleet, store.dir, heir);
  warnOfTeammates(draft, fleet, store.dir, heir.dir);
}

/** Gives the heir the unsorted copies, still as unsorted, unless it already has the originals or its own copies. */
function handOverUnsorted(draft: Draft, fleet: Fleet, dir: string, heir: FleetStore): void {
  const [from, to] = [ownUnsorted(dir, new Map()), ownUnsorted(heir.dir, new Map())];
  if (draft.files.isLink(from.dir) || wouldEnterRepo(fleet, dir, heir.dir)) return;
  const known = new Set(
    [heir.dir, to.dir]
      .flatMap((one) => memoriesIn(readStore(draft.files, one)))
      .map(({ store, memory }) => versionOf(store, memory)),
  );
  const copies = readStore(draft.files, from.dir);
  const lacking = copies.memories.filter((memory) => !known.has(versionOf(copies, memory)));
  if (lacking.length === 0) return;
  copyUnsorted(draft, copies, lacking, to);
  linkUnsorted(draft, heir.dir, to);
  draft.say(`Give ${heir.name} ${plural(lacking.length, 'unsorted copy', 'unsorted copies')} to look up.`, {
    gives: [heir.dir],
  });
}

function archiveStore(draft: Draft, fleet: Fleet, dir: string, to: string): void {
  const all = filesBelow(draft.files, dir, (name) => name !== '.git').filter(
    (path) => path !== join(dir, RECORD_NAME),
  );
  const paths = all.filter((path) => isMovable(draft.files, path));
  openStore(draft, dir);
  moveFiles(draft, fleet, movedFiles(paths, dir, to));
  draft.record({ kind: DIR_EMPTIED, path: dir });
  if (paths.length > 0)
    draft.say(
      `Archive ${plural(paths.length, 'file')} of ${showPath(fleet, dir)} in ${showPath(fleet, to)}.`,
      { drops: [dir] },
    );
  if (paths.length < all.length) draft.warn(`Links and special files stay in ${showPath(fleet, dir)}.`);
}

function archiveFiles(draft: Draft, fleet: Fleet, member: Member, to: string): void {
  const { agent, ownDir, name } = member;
  const all =
    agent && ownDir
      ? definingFilesOf(fleet, agent, ownDir)
      : filesOfRole(fleet, member, name).map(({ from }) => from);
  const paths = all.filter((path) => isMovable(draft.files, path));
  moveFiles(draft, fleet, movedFiles(paths, fleet.root, to));
  if (paths.length > 0)
    draft.say(
      `Move the ${plural(paths.length, 'file')} that ${paths.length > 1 ? 'make' : 'makes'} up ${name} to ${showPath(fleet, to)}.`,
    );
  if (!ownDir) return;
  draft.record({ kind: DIR_EMPTIED, path: ownDir });
  const left = draft.files
    .list(ownDir)
    .map((entry) => join(ownDir, entry.name))
    .filter((path) => draft.files.stat(path)?.kind !== 'dir' || filesBelow(draft.files, path).length > 0);
  if (left.length > 0)
    draft.note(`Its other files stay: ${listOf(left.map((path) => showPath(fleet, path)))}.`);
}
