import { join } from 'node:path';
import { diskView, type FileView, isInside, MemfleetError, portablePath } from '@memfleet/base/files';
import { inertGit } from '@memfleet/base/git';
import { type Environment, keyOfStore, mainRootOf } from '@memfleet/model';
import { projectKey } from '@memfleet/model/claude-code';
import { STORE_EDIT } from '@memfleet/model/store';
import { sessionsByAge } from '@memfleet/model/transcripts';
import { storeNamedIn } from '../log/named-store.ts';
import { type Change, DIR_EMPTIED, sameBytes } from '../plan/index.ts';
import type { UndoPlan } from './reverse.ts';

/** Enough to find the branch, and few enough for a command line. */
const MOST_PATHS = 100;

const question = (cause: string, nextStep: string) =>
  new MemfleetError(cause, { code: 'needs-answer', nextStep });

export const isSameProject = (files: FileView, one: string, other: string): boolean =>
  mainRootOf({ files, root: one }) === mainRootOf({ files, root: other });

/** Throws if the change is on another branch or in the stash: it would count as undone, and then come back. */
export function assertIsCheckedOut({ root, journal, changes }: UndoPlan, environment: Environment): void {
  const disk = diskView();
  const own = journal.changes.filter(({ path }) => isInside(root, path));
  const reversed = new Set(changes.flatMap(({ path, before }) => (before ? path : [])));
  const isHere = ({ path, after }: Change) => reversed.has(path) || (!after && !disk.stat(path));
  const lacking = own.some(isHere)
    ? own.filter(({ path, before }) => sameBytes(disk.read(path), before?.bytes))
    : own;
  if (lacking.length === 0) return;

  // An API caller may pass an environment with no PATH.
  const variables = { PATH: process.env.PATH, ...environment.variables };
  const holder = inertGit({ files: disk, environment: { ...environment, variables } }, root)(
    '--literal-pathspecs',
    'log',
    '--no-show-signature',
    '--max-count=1',
    '--full-history',
    '--format=%S',
    `--since=${new Date(Date.parse(journal.time) - 1_000).toISOString()}`,
    '--branches',
    // With no wildcard in it, git would take this for a folder of refs.
    '--glob=refs/stas[h]',
    '--not',
    'HEAD',
    '--',
    ...lacking.slice(0, MOST_PATHS).map(({ path }) => portablePath(root, path)),
  )?.trim();
  if (holder)
    throw question(
      `the ${journal.command} to undo is not checked out: it is ${holder === 'refs/stash' ? "in git's stash" : `on the branch ${holder}`}`,
      'Check it out, and undo it there. --force undoes only what is here, and the rest can then no longer be undone.',
    );
  if (changes.length === 0 && lacking.every(({ path, before }) => sameBytes(disk.read(path), before?.bytes)))
    throw question(
      `none of the ${journal.command} to undo is in these files`,
      'If git has it, check it out and undo it there. If it is gone for good, --force marks it as undone.',
    );
}

/** Claude Code names a project's store after its path, so a new project at the old path reads the old store. */
export function assertNoSuccessor({ root, journal }: UndoPlan, formerRoot: string): void {
  const disk = diskView();
  if (!disk.stat(formerRoot) || isSameProject(disk, formerRoot, root)) return;
  const key = projectKey(mainRootOf({ files: disk, root: formerRoot }));
  const store = journal.operations?.find(({ kind, path }) => kind === STORE_EDIT && keyOfStore(path) === key);
  if (store)
    throw question(
      `this undo writes to ${store.path}, which is now the memory of another project, in ${formerRoot}`,
      'Move that project aside for the undo. --force undoes it all the same, and that project reads what comes back.',
    );
}

/** A retired agent's files must not come back among those of a new agent of its name. */
export function assertNameIsFree({ root, journal }: UndoPlan, { configDir }: Environment): void {
  const disk = diskView();
  const emptiedDirs =
    journal.operations?.flatMap(({ kind, path }) =>
      kind === DIR_EMPTIED && isInside(root, path) ? path : [],
    ) ?? [];
  const isOthers = ({ path, before, after }: Change) =>
    !after &&
    emptiedDirs.some((dir) => isInside(dir, path)) &&
    disk.stat(path) &&
    !sameBytes(disk.read(path), before?.bytes);
  // A new agent from the same template has the same instructions. Only its sessions show it.
  const isInUse = (dir: string) =>
    disk.stat(join(dir, 'CLAUDE.md')) &&
    journal.changes.some(
      ({ path, before }) => isInside(dir, path) && storeNamedIn(before?.bytes) && !disk.stat(path),
    ) &&
    sessionsByAge(disk, { configDir, dir }).some(({ time }) => time > Date.parse(journal.time));
  const taken = journal.changes.find(isOthers)?.path ?? emptiedDirs.find(isInUse);
  if (taken)
    throw question(
      `${taken} belongs to another agent now`,
      'Rename that agent first. --force leaves its files as they are, and undoes the rest.',
    );
}
