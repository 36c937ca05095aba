import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { diskView, errorCode, fileError } from '@memfleet/base/files';
import { familyOf, ID_NAME, idIn } from '@memfleet/base/git';
import { exclusively, syncDir, writeDurably } from '../plan/index.ts';
import { adoptable, dirNamedAfter, isUnused } from './adoption.ts';
import { type Claim, checkoutAt, claimText, isClaimOf, isCopyOf, readClaim, writeClaim } from './claims.ts';

export const dirsIn = (stateDir: string): string[] =>
  diskView()
    .list(stateDir)
    .flatMap(({ name, kind }) => (kind === 'file' ? [] : join(stateDir, name)));

/** Each history on this machine that has recorded its checkout, by its directory. */
export function claimsIn(stateDir: string): Map<string, Claim> {
  const disk = diskView();
  const claims = dirsIn(stateDir).map((dir) => [dir, readClaim(disk, dir)] as const);
  return new Map(claims.flatMap(([dir, claim]) => (claim ? [[dir, claim]] : [])));
}

/** Writes nothing, and gives the same directory before and after `claimHistory`. */
function findHistory(stateDir: string, root: string, claims = [...claimsIn(stateDir)]) {
  const disk = diskView();
  const checkout = checkoutAt(disk, root);
  const own = claims.filter(([, claim]) => isClaimOf(disk, claim, checkout));
  const [recordedDir, recorded] = own.find(([, { id }]) => id) ?? own[0] ?? [];
  if (recordedDir && recorded)
    return { dir: recordedDir, recorded, claim: { ...checkout, adopted: recorded.adopted } };

  const taken = new Set(claims.flatMap(([dir, { adopted }]) => [basename(dir), ...adopted]));
  const unclaimed = dirsIn(stateDir).filter((dir) => !taken.has(basename(dir)));
  const { whole, journalsOnly } = adoptable(disk, unclaimed, root);
  // Journals hold paths into their own directory, so it keeps its name when the project moves.
  const named = dirNamedAfter(stateDir, checkout.root);
  let dir = whole ?? named;
  for (let count = 2; !whole && (taken.has(basename(dir)) || !isUnused(disk, dir)); count++)
    dir = `${named}-${count}`;
  const id = claims.some(([, claim]) => isCopyOf(disk, claim, checkout)) ? undefined : checkout.id;
  return { dir, claim: { ...checkout, id, adopted: journalsOnly.map((one) => basename(one)) } };
}

/** Where a checkout's journals and sync's state go, from any of its worktrees and wherever it has moved. */
export const historyDir = (stateDir: string, root: string): string => findHistory(stateDir, root).dir;

/** `historyDir` for many checkouts, which reads the records once. */
export function historyDirFinder(stateDir: string): (root: string) => string {
  const claims = [...claimsIn(stateDir)];
  return (root) => findHistory(stateDir, root, claims).dir;
}

/** A checkout's `historyDir`, after any adopted directories that also have its journals. */
export function historyDirsOf(stateDir: string, root: string): string[] {
  const { dir, claim } = findHistory(stateDir, root);
  return [...claim.adopted.map((name) => join(stateDir, name)), dir];
}

/** Records that the history belongs to this checkout, and gives its directory. Call it before writing there. */
export async function claimHistory(stateDir: string, root: string): Promise<string> {
  const { dir, recorded, claim } = findHistory(stateDir, root);
  if (recorded && claimText(recorded) === claimText(claim) && (claim.id || !claim.gitDir)) return dir;
  await exclusively(dir, async () => {
    // Another run may have given the checkout its id meanwhile.
    const { claim: now } = findHistory(stateDir, root);
    writeClaim(dir, { ...now, id: now.id ?? (now.gitDir && giveId(now.gitDir)) });
  });
  return dir;
}

/** Gives no id where the git directory is read-only, as in some containers. */
function giveId(gitDir: string): string | undefined {
  const family = familyOf(idIn(diskView(), gitDir)) ?? '';
  const [file, id] = [join(gitDir, ID_NAME), family + randomUUID().slice(family.length)];
  try {
    writeDurably(file, { bytes: Buffer.from(`${id}\n`), mode: 0o644 });
    syncDir(gitDir);
    return id;
  } catch (error) {
    if (['EROFS', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) return undefined;
    throw fileError('write it', file, error);
  }
}
