// What a plan may not do to a store that git commits.
import { join, relative } from 'node:path';
import { decode, isInside, MemfleetError, readText, unique } from '@memfleet/base/files';
import { findSecretsInEach } from '@memfleet/base/secrets';
import { holdsHome, storesOf } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import { gitConflictIn, mayBeCommitted } from '@memfleet/model/store';
import type { FileState, Plan } from '../plan/index.ts';
import { type Effect, writesTo } from './effect.ts';

function storesInRepo({ before, after }: Effect, plan: Plan): string[] {
  const isHome = holdsHome(before);
  const stores = [before, after].flatMap(storesOf).filter(({ kind }) => !isHome || kind === 'team');
  return unique(stores.map(({ dir }) => dir)).filter(
    (dir) => isInside(before.root, dir) && writesTo(plan, dir),
  );
}

/** The stores in which git could commit a credential that the plan brings, in a file's text or in its name. */
export function storesGettingCredentials(effect: Effect, plan: Plan): string[] {
  const { before, after } = effect;
  const stores = storesInRepo(effect, plan);
  const credentialsIn = (
    dirs: string[],
    stateOf: (change: Plan['changes'][number]) => FileState | undefined,
  ) => {
    const texts = plan.changes.flatMap((change) => {
      const state = dirs.some((dir) => isInside(dir, change.path)) && stateOf(change);
      return state
        ? `${relative(after.root, change.path).replaceAll(/[/\\]/g, ' ')}\n${decode(state.bytes)}`
        : [];
    });
    return findSecretsInEach(texts).flatMap((secrets) => secrets.map(({ value }) => value));
  };
  return stores.filter((dir) => {
    const credentials = credentialsIn([dir], (change) => change.after);
    if (credentials.length === 0 || !mayBeCommitted(after, dir)) return false;
    const wereThere = credentialsIn(
      stores.filter((one) => mayBeCommitted(before, one)),
      (change) => change.before,
    );
    return credentials.some((value) => !wereThere.includes(value));
  });
}

/** The lines of a conflict would be taken for memories, and an edit could tear its block apart. */
export function assertNoGitConflict(effect: Effect, plan: Plan): void {
  const file = storesInRepo(effect, plan)
    .map((dir) => join(dir, INDEX_NAME))
    .find((index) => gitConflictIn(readText(effect.before.files, index) ?? '') !== undefined);
  if (file)
    throw new MemfleetError('has a conflict that git has left open', {
      code: 'unsafe-change',
      file,
      nextStep:
        'Keep the entries of both sides, delete the lines of <<<<<<<, ======= and >>>>>>>, and run the command again.',
    });
}
