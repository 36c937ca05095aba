import { basename, dirname } from 'node:path';
import { decode, isInside, listOf, MemfleetError, portablePath } from '@memfleet/base/files';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { FLEET_SCRIPT_NAME, MANIFEST_NAME } from '@memfleet/model/hook-script';
import { MEMORY_MOVED, RECORD_NAME, STORE_GIVEN } from '@memfleet/model/store';
import { isAutomatic, type Logged, RENEWAL } from '../log/history.ts';
import {
  type Change,
  DIR_EMPTIED,
  type Journal,
  type JournalEntry,
  JSON_EDIT,
  mergeLines,
  sameBytes,
} from '../plan/index.ts';

/** A change that has not been undone, with its paths as they are in this checkout. */
export interface Standing extends Logged {
  journal: Journal;
}

const textOf = (state: Change['after']) => (state ? decode(state.bytes) : '');

/**
 * Throws if a later change builds on this change. A later sync or renewal does not block the undo of a user's change,
 * which treats its writes like an agent's edits.
 */
export function assertNothingBuildsOn({ id, journal }: Standing, later: Standing[], root: string): void {
  const blocking = later.flatMap((other) => {
    const path =
      isAutomatic(other.journal) && !isAutomatic(journal) ? undefined : linkBetween(journal, other.journal);
    return path ? { ...other, path: isInside(root, path) ? portablePath(root, path) : path } : [];
  });
  if (blocking.length === 0) return;
  const names = blocking.map((other) => `${other.id} (${other.journal.command}, through ${other.path})`);
  throw new MemfleetError(
    `change ${id} (${journal.command}) cannot be undone alone, since later ones build on it: ${listOf(names, 3)}`,
    { code: 'unsafe-change', nextStep: `Undo change ${blocking.at(-1)?.id} first.` },
  );
}

/** A file or a store by which the later change depends on the earlier. */
function linkBetween({ changes, operations = [] }: Journal, later: Journal): string | undefined {
  const earlier = new Map(changes.map((change) => [change.path, change]));
  // The first share installs the hooks that deliver every later one.
  const addsHooks = changes.some(({ path }) => basename(path) === MANIFEST_NAME);
  const stores = operations.flatMap(
    ({ kind, details }) =>
      (kind === STORE_GIVEN && details?.store) || (kind === MEMORY_MOVED && addsHooks && details?.to) || [],
  );
  const written = changes.flatMap(({ path }) => (basename(path) === INDEX_NAME ? dirname(path) : []));
  const script = changes.find(({ path }) => basename(path) === FLEET_SCRIPT_NAME);
  const isMergeable = (path: string) =>
    basename(path) === INDEX_NAME || operations.some((one) => one.kind === JSON_EDIT && one.path === path);

  // The undo must not restore files into the old directory of an agent that was renamed or retired later.
  for (const { kind, path: dir } of later.operations ?? [])
    if (kind === DIR_EMPTIED && changes.some(({ path }) => isInside(dir, path))) return dir;
  for (const change of later.changes) {
    const { path, after } = change;
    const store = stores.find((dir) => isInside(dir, path));
    if (store) return store;
    // A later change can make a hook depend on the repo's script without changing the script.
    if (script && basename(path) === MANIFEST_NAME && textOf(after).includes('usesFleetScript'))
      return script.path;
    // A split may have made copies of what the change put in a store, and they would outlast it.
    const source = basename(path) === RECORD_NAME && written.find((dir) => isNewSourceIn(change, dir));
    if (source) return source;
    const same = earlier.get(path);
    if (!same || basename(path) === RECORD_NAME) continue;
    if (!after || !isMergeable(path)) return path;
    const lines = linesChangedBy(same);
    if ([...linesChangedBy(change)].some((line) => lines.has(line))) return path;
  }
  return undefined;
}

function isNewSourceIn({ before, after }: Change, store: string): boolean {
  const key = `${JSON.stringify(store)}:`;
  return textOf(after).includes(key) && !textOf(before).includes(key);
}

/** The lines with words that a change adds or removes. In JSON, a comma at the end is no change. */
function linesChangedBy({ before, after }: Change): Set<string> {
  const counts = new Map<string, number>();
  for (const [state, step] of [
    [before, -1],
    [after, 1],
  ] as const)
    for (const line of textOf(state).split('\n')) {
      const words = line.trim().replace(/,$/, '');
      if (/[\p{L}\p{N}]/u.test(words)) counts.set(words, (counts.get(words) ?? 0) + step);
    }
  return new Set([...counts].flatMap(([line, count]) => (count === 0 ? [] : line)));
}

/** The guard's renewals rewrite the briefs that a change wrote, so they count as part of it and are undone with it. */
export function withRenewals(
  journal: Journal,
  later: Standing[],
): { journal: Journal; along: JournalEntry[] } {
  const changes = new Map(journal.changes.map((change) => [change.path, change]));
  const along: JournalEntry[] = [];
  for (const { entry, journal: renewal } of later) {
    if (renewal.command !== RENEWAL || !renewal.changes.some(({ path }) => changes.has(path))) continue;
    along.push(entry);
    for (const next of renewal.changes) {
      const first = changes.get(next.path);
      changes.set(next.path, first ? { ...first, after: renewed(first.after, next) } : next);
    }
  }
  return { journal: { ...journal, changes: [...changes.values()] }, along };
}

/**
 * The file as the apply left it, plus the renewal. Edits that the user made in between are left out, so that the undo
 * keeps them.
 */
function renewed(state: Change['after'], { before, after }: Change): Change['after'] {
  if (!state || sameBytes(state.bytes, before?.bytes)) return after;
  const text = mergeLines({ applied: textOf(before), original: textOf(after), current: textOf(state) });
  return text === undefined ? state : { ...state, bytes: Buffer.from(text) };
}
