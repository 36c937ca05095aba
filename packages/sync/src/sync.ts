import { existsSync } from 'node:fs';
import { MemfleetError } from '@memfleet/base/files';
import { applyPlan, assertNotInterrupted, claimHistory, type GateOptions, passGate } from '@memfleet/history';
import { exclusively, type Plan, type Progress } from '@memfleet/history/plan';
import { type Fleet, loadFleet } from '@memfleet/model';
import { planPurge, pruneHistory, replaceRemote, withPurge } from './credentials/purge.ts';
import type { Deletions } from './deletions.ts';
import type { GitOptions } from './git/options.ts';
import { planOf, type SyncPlan } from './plan.ts';
import { assertReadersAgree } from './readers.ts';
import { reconcile } from './reconcile.ts';
import { record, stampsFor } from './record.ts';
import { fetchFleet, pushFleet, type RemoteOptions, recordSigns, remoteUrlOf } from './remote.ts';
import { writeStamp } from './stamps.ts';
import { readState, type SyncState, syncDirOf } from './state.ts';
import { noteAttempt, noteSuccess } from './status.ts';
import { userStoresAfter } from './stores.ts';
import { repositoryOf, type SyncWork } from './work.ts';

export interface SyncOptions extends RemoteOptions, GitOptions, GateOptions {
  /** Masks the credentials in all of the history, here and in the remote. */
  purge?: boolean;
  /** What to do if many memories were deleted here by no command. Without it, the sync stops. */
  deletions?: Deletions;
  /** Subagents with `memory: user` whose stores are synced with this fleet from now on. False for none. */
  userStore?: string[] | false;
}

const WORK = new WeakMap<Plan['changes'], SyncWork>();

/** Ctrl-C must be able to end a wait for the remote, and the next sync goes on from wherever this one stopped. */
const withSyncLock = <T>(syncDir: string, work: () => Promise<T>) =>
  exclusively(syncDir, work, { ignoresInterrupts: false });

/** Fetches, and works out what would come and go. It changes no memory, and pushes and remembers nothing. */
export async function planSync(fleet: Fleet, options: SyncOptions = {}): Promise<SyncPlan> {
  const syncDir = syncDirOf(fleet);
  const repository = repositoryOf(fleet, options);
  assertNotInterrupted(fleet.environment.stateDir, fleet.root);
  return withSyncLock(syncDir, async () => {
    const stored = readState(syncDir);
    const state = { ...stored, userStores: userStoresAfter(fleet, stored.userStores, options.userStore) };
    assertSameConfigDir(fleet, state);
    const named = remoteUrlOf(fleet, state, options);
    await repository.open();
    let error: MemfleetError | undefined;
    const fetched = await (named && fetchFleet(fleet, repository, named, state, options))?.catch((thrown) => {
      if (!(thrown instanceof MemfleetError) || thrown.code !== 'remote-failed') throw thrown;
      error = thrown;
      return undefined;
    });
    const remote = named && fetched && { ...named, branch: fetched.branch };
    if (error && options.purge) throw error;
    const past = await planPurge(repository, { state, remote, tip: fetched?.tip }, options);
    const reconciled = await reconcile(fleet, repository, past.state, past.tip, options.deletions);
    const work = {
      ...reconciled,
      fleet,
      repository,
      ...past,
      remote,
      newSigns: fetched?.newSigns,
      error,
      skipped: new Map(),
    };
    const plan = withPurge(await planOf(work), work);
    if (remote) await assertReadersAgree(work, options);
    passGate(
      fleet,
      plan,
      options,
      work.locals.map(({ store }) => store.dir),
    );
    WORK.set(plan.changes, work);
    plan.notes.push(...(fetched?.notes ?? []));
    return Object.assign(plan, { remote: named?.url ?? null, fleet: fetched?.branch ?? null });
  });
}

/** Where sync keeps a history, adds the stores to it as they are now. It writes to no store, and asks no remote. */
export async function recordHistory({
  root,
  environment,
}: Pick<Fleet, 'root' | 'environment'>): Promise<void> {
  const syncDir = syncDirOf({ root, environment });
  if (readState(syncDir).count === 0) return;
  assertNotInterrupted(environment.stateDir, root);
  await withSyncLock(syncDir, async () => {
    const state = readState(syncDir);
    // The session's own CLAUDE_CONFIG_DIR may be one agent's, so the one from the last sync is used.
    const configDir = state.configDir ?? environment.configDir;
    const fleet = loadFleet({ dir: root, environment: { ...environment, configDir } });
    const repository = repositoryOf(fleet);
    await repository.open();
    const work = {
      ...(await reconcile(fleet, repository, state, undefined)),
      fleet,
      repository,
      state,
      skipped: new Map(),
    };
    await record(work, { hasArrivals: false });
  });
}

function assertSameConfigDir({ environment }: Fleet, { configDir = environment.configDir }: SyncState): void {
  if (configDir !== environment.configDir)
    throw new MemfleetError(
      `this fleet is synced with the memories in ${configDir}, and CLAUDE_CONFIG_DIR now leads to ${environment.configDir}`,
      {
        code: 'unsafe-change',
        nextStep:
          'Set it as before. To sync a second set of memories, give it its own XDG_STATE_HOME and --fleet.',
      },
    );
}

/** Records, writes and pushes, in that order. If it stops anywhere, the next sync goes on from there. */
export async function applySync(
  plan: SyncPlan,
  { onProgress }: { onProgress?: Progress } = {},
): Promise<void> {
  const work = WORK.get(plan.changes);
  if (!work) throw new TypeError('applySync takes a plan of planSync');
  const { fleet, repository, remote, tip } = work;
  await claimHistory(fleet.environment.stateDir, fleet.root);
  const syncDir = syncDirOf(fleet);
  await withSyncLock(syncDir, async () => {
    if (readState(syncDir).count !== work.state.count)
      throw new MemfleetError('another sync ran after this one was planned', {
        code: 'changed-meanwhile',
        nextStep: 'Run `memfleet sync` again.',
      });
    try {
      await replaceRemote(work);
      const stamps = stampsFor(work);
      const head = await record(work, { hasArrivals: plan.changes.length > 0, stamps });
      await pruneHistory(work);
      await applyPlan(plan, {
        stateDir: fleet.environment.stateDir,
        environment: fleet.environment,
        command: 'sync',
        onProgress,
      });
      for (const [dir, stamp] of stamps) if (existsSync(dir)) writeStamp(dir, stamp);
      if (work.error) throw work.error;
      if (remote && head && head !== tip) await pushFleet(repository, remote, head, tip);
      if (remote && head) await recordSigns(repository, remote, work.newSigns ?? []);
      noteSuccess(syncDir);
    } catch (error) {
      if (error instanceof MemfleetError && error.code !== 'file-system') noteAttempt(syncDir, error.message);
      throw error;
    }
  });
}
