import fs from 'node:fs';
import { join } from 'node:path';
import {
  type FileView,
  MemfleetError,
  parseStored,
  readText,
  toJsonText,
  truePath,
} from '@memfleet/base/files';
import { gitDirOf, idIn } from '@memfleet/base/git';
import { mainRootOf } from '@memfleet/model';
import * as z from 'zod/mini';
import { attempt, writeDurably } from '../plan/index.ts';
import { CLAIM_NAME } from './checkout-id.ts';

const schema = z.object({
  version: z.literal(1),
  root: z.string(),
  id: z.optional(z.string()),
  gitDir: z.optional(z.string()),
  directory: z.optional(z.object({ born: z.number(), inode: z.number() })),
  adopted: z.array(z.string().check(z.regex(/^[^/\\]+$/))),
});
const FORMAT = { name: 'record of a checkout', version: 1, whenDamaged: 'Delete it.', schema };

/** Which checkout a history belongs to. */
export interface Claim {
  /** Where the main checkout was last seen. */
  root: string;
  id?: string;
  gitDir?: string;
  /** With no git directory to keep an id in, a project is known by its own directory. */
  directory?: { born: number; inode: number };
  /** The names of other directories with journals of this checkout, which earlier versions made. */
  adopted: string[];
}
export type Checkout = Omit<Claim, 'adopted'>;

export function checkoutAt(disk: FileView, dir: string): Checkout {
  const root = mainRootOf({ files: disk, root: dir });
  const found = gitDirOf(disk, dir);
  const gitDir = found && truePath(disk, found);
  const stat = fs.statSync(root, { throwIfNoEntry: false });
  // Where the file system keeps no birth time, Node gives zero or the time of the last change.
  const isBornKnown = stat && stat.birthtimeMs > 0 && stat.birthtimeMs !== stat.ctimeMs;
  const directory = isBornKnown ? { born: stat.birthtimeMs, inode: stat.ino } : undefined;
  return { root, id: idIn(disk, gitDir), gitDir, directory };
}

/** `cp -a` copies the id too. The history stays with the checkout that is still where it was recorded. */
export const isCopyOf = (disk: FileView, claim: Claim, { id, gitDir }: Checkout): boolean =>
  claim.id !== undefined &&
  claim.id === id &&
  truePath(disk, claim.gitDir ?? '') !== gitDir &&
  idIn(disk, claim.gitDir) === id;

export function isClaimOf(disk: FileView, claim: Claim, checkout: Checkout): boolean {
  if (claim.id) return claim.id === checkout.id && !isCopyOf(disk, claim, checkout);
  const [then, now, isInPlace] = [claim.directory, checkout.directory, claim.root === checkout.root];
  // Some file systems number their inodes anew at each mount.
  return then ? then.born === now?.born && (isInPlace || then.inode === now.inode) : isInPlace;
}

/** A damaged record counts as none, so its history is adopted again and stops no other fleet's commands. */
export function readClaim(disk: FileView, historyDir: string): Claim | undefined {
  const file = join(historyDir, CLAIM_NAME);
  try {
    const text = readText(disk, file);
    if (text === undefined) return undefined;
    const { version: _, ...claim } = parseStored(FORMAT, file, text);
    return claim;
  } catch (error) {
    if (error instanceof MemfleetError && error.code !== 'newer-format') return undefined;
    throw error;
  }
}

export const claimText = ({ root, id, gitDir, directory, adopted }: Claim): string =>
  toJsonText({ version: FORMAT.version, root, ...(id ? { id, gitDir } : { directory }), adopted });

export function writeClaim(historyDir: string, claim: Claim): void {
  const file = join(historyDir, CLAIM_NAME);
  attempt(file, () => writeDurably(file, { bytes: Buffer.from(claimText(claim)), mode: 0o600 }));
}
