import { excerpt, listOf, MemfleetError, plural, unique } from '@memfleet/base/files';
import { checkoutsUsing, type GateOptions, SPLIT_FIRST } from '@memfleet/history';
import { rewordings, withoutMarks } from '@memfleet/history/merge';
import { assertUncontested } from '@memfleet/memory';
import { type Agent, type Fleet, isInOurFolder, keeperOf, otherProjectOn, storesOf } from '@memfleet/model';
import { isPublic } from '@memfleet/model/store';
import { Sessions, scanWrites } from '@memfleet/model/transcripts';
import { changesBetween, type MemoryChange, titleOf, wordingOf } from './changes.ts';
import { changedNames, EMPTY } from './git/trees.ts';
import { readDisk } from './snapshot.ts';
import type { SyncWork } from './work.ts';

// The gate sees this machine. These checks are for what a sync does to the readers on other machines, and for what
// their changes mean here.

export async function assertReadersAgree(work: SyncWork, { onlyHere }: GateOptions): Promise<void> {
  await assertOwnStores(work);
  if (!onlyHere) await assertNothingMovesAway(work);
}

/** Another project's memories must not reach this project's branch. */
async function assertOwnStores({ fleet, locals, repository, tip }: SyncWork): Promise<void> {
  const remote = await repository.storesAt(tip, { isUntrusted: true });
  // A project whose origin has changed is still known by the stores that its branch has.
  const isKnownBranch = locals.some(
    ({ store: { key, dir, agents } }) =>
      key.startsWith('agent-') &&
      remote.has(key) &&
      agents.some((agent) => otherProjectOn(fleet, dir, agent)),
  );
  for (const { store } of locals) {
    const { dir, kind } = store;
    const [agent] = store.agents;
    if (kind === 'agent') {
      assertUncontested(fleet, dir);
      assertNoCopyHasSaved(fleet, dir, store.agents);
    }
    const other = agent && kind !== 'subagent' ? otherProjectOn(fleet, dir, agent) : undefined;
    const isVouchedFor = other?.isUnsure && (other.isHere || (!other.root && isKnownBranch));
    if (other?.through === 'setting' && !isVouchedFor)
      throw new MemfleetError(`this store ${other.isUnsure ? 'may belong' : 'belongs'} to ${other.name}`, {
        code: 'needs-answer',
        file: dir,
        nextStep: SPLIT_FIRST,
      });
  }
  const stranger = checkoutsUsing(
    fleet,
    locals.map(({ store }) => store.dir),
  ).find(({ isSameProject }) => !isSameProject)?.fleet.root;
  if (stranger)
    throw new MemfleetError(`another project, in ${stranger}, uses this project's stores`, {
      code: 'needs-answer',
      nextStep: `Run \`memfleet split\` in ${stranger} first, which gives that project its own stores.`,
    });
}

/**
 * Throws if a copy of an agent has saved in the original's store. Only this machine's transcripts show that, so other
 * machines would take those memories for the original's.
 */
function assertNoCopyHasSaved(fleet: Fleet, dir: string, users: Agent[]): void {
  if (users.length < 2 || users.some((agent) => agent.isRoot || !isInOurFolder(fleet.files, agent, dir)))
    return;
  const keeper = keeperOf(fleet, dir, users);
  const sessions = new Sessions(fleet).all().filter(({ agent }) => agent !== keeper && users.includes(agent));
  const [write] = scanWrites(fleet.files, sessions, { dirs: [dir], wantsText: () => false }).writes;
  if (write)
    throw new MemfleetError(
      `${listOf(users.map(({ name }) => name))} name this store, and ${write.agent.name} has saved in it`,
      {
        code: 'needs-answer',
        file: dir,
        nextStep: SPLIT_FIRST,
      },
    );
}

const gistOf = ({ entry, file }: MemoryChange) => (entry ? wordingOf(withoutMarks(entry.text)).trim() : file);

/** Another machine may have moved a memory to a store that its settings name, and that the settings here do not name yet. */
async function assertNothingMovesAway({
  fleet,
  locals,
  final,
  repository: { blobs },
}: SyncWork): Promise<void> {
  const unknown = [...final].filter(([key]) => !locals.some(({ store }) => store.key === key));
  if (unknown.length === 0) return;
  await blobs.load(
    locals.flatMap(({ disk, wanted }) => changedNames(disk, wanted).map((name) => wanted.get(name))),
  );
  const changes = locals.flatMap(({ disk, wanted }) => changesBetween(disk, wanted, blobs));
  const replaced = changes.flatMap(({ file, former }): MemoryChange[] =>
    // Another memory may have taken the file's name.
    file && former ? [{ change: 'went', file, entry: former, isReworded: true }] : [],
  );
  const gone = [...changes, ...replaced].filter(({ change }) => change === 'went');
  if (gone.length === 0) return;

  // A store that git used to ignore may have come with a pull.
  const committed = storesOf(fleet)
    .filter(({ kind, dir }) => kind === 'subagent' && isPublic(fleet, dir))
    .flatMap(({ dir }) => changesBetween(EMPTY, readDisk(fleet.files, dir, blobs).tree, blobs));
  const arriving = new Set([...changes, ...committed].filter(({ change }) => change !== 'went').map(gistOf));
  // That an entry was reworded is a guess. Its exact words in another store outweigh that.
  const leaving = gone.filter((one) => !arriving.has(gistOf(one)));
  if (leaving.length === 0) return;

  await blobs.load(unknown.flatMap(([, tree]) => [...tree.values()]));
  const there = unknown.flatMap(([, tree]) => changesBetween(EMPTY, tree, blobs));
  const wordings = (all: MemoryChange[]) => all.map((one) => ({ one, wording: gistOf(one) ?? '' }));
  const gists = new Set(there.map(gistOf));
  const unexplained = leaving.filter(({ isReworded }) => !isReworded);
  const moved = unique([
    ...leaving.filter((one) => gists.has(gistOf(one))),
    ...[...rewordings(wordings(unexplained), wordings(there))].map(([{ one }]) => one),
  ]);
  if (moved[0])
    throw new MemfleetError(
      `another machine has moved ${plural(moved.length, 'memory', 'memories')}, such as "${excerpt(titleOf(moved[0]), 50)}", to a store that no agent here has: ${listOf(unknown.map(([key]) => key))}`,
      {
        code: 'needs-answer',
        nextStep: `Pull that machine's settings first${unknown.some(([key]) => key.startsWith('subagent-')) ? ', and let git ignore the same stores as it does there' : ''}. With --only-here, the agents here lose those memories.`,
      },
    );
}
