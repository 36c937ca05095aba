import { mainRootOf } from '@memfleet/model';
import { syncHookArguments } from '@memfleet/model/hook-script';
import { lastUseBelow } from '@memfleet/model/transcripts';
import { autoSyncFilesOf, mayHaveSynced, readStatus, syncDirOf } from '@memfleet/sync';
import { type Rule, SESSION, Synced } from '../rule.ts';
import { ownHooksAdrift } from './hook-dropped/adrift.ts';

/** A sync that began longer ago than this, and has not ended, was killed. */
const RUNNING_MS = 5 * 60_000;
/** A session may stay open for this long between its two syncs. */
const SESSION_MS = 2 * 86_400_000;

const HOOK = {
  type: 'command',
  command: 'node',
  args: syncHookArguments('SessionStart', 'memfleet.js', '.', {}).with(1, '…'),
};
const AUTO = {
  '.claude/settings.local.json': { hooks: { SessionStart: [{ hooks: [HOOK] }] } },
  '.': SESSION,
};

export const syncBehind: Rule = {
  id: 'sync-behind',
  summary: 'Sync has fallen behind.',
  explanation:
    'The hooks of [`sync --auto`](sync.md#in-every-session) stay silent, so that they never break a session. A warning when the last sync failed or was killed, or when sessions have run and the hooks have not.',
  check(contexts, fleet) {
    const [hookFile] = autoSyncFilesOf(fleet);
    if (!hookFile && !mayHaveSynced(fleet, fleet.root)) return [];
    const syncDir = syncDirOf(fleet);
    const { syncedAt, triedAt, failure } = readStatus(syncDir);
    // `hook-dropped` already reports a hook whose Node or memfleet has moved.
    const isAdrift = contexts.flatMap(ownHooksAdrift).some(({ subject }) => subject?.startsWith('sync'));
    const isOverdue = () =>
      hookFile && !isAdrift && lastUseBelow(fleet, mainRootOf(fleet)) > syncedAt + SESSION_MS;
    const cause =
      failure ??
      (triedAt && triedAt < Date.now() - RUNNING_MS
        ? 'the last one did not end'
        : isOverdue() && 'its hooks do not run');
    if (!cause) return [];
    const last = syncedAt ? `since ${new Date(syncedAt).toISOString().slice(0, 10)}` : 'yet';
    return [
      {
        agents: fleet.selected,
        severity: 'warning',
        file: hookFile ?? syncDir,
        message: `No sync has worked ${last}: ${cause.replace(/\.$/, '')}.`,
        fix: `Run \`memfleet sync${hookFile ? ' --auto' : ''}\`, which says what is in the way.`,
      },
    ];
  },
  examples: () => ({ bad: AUTO, good: { ...AUTO, history: new Synced({}) } }),
};
