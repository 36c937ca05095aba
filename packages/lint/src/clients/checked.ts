import { basename, dirname } from 'node:path';
import { decode, isInside, unique, unlessUnreadable } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { type Change, Draft, Overlay } from '@memfleet/history/plan';
import { type Fleet, withFiles } from '@memfleet/model';
import {
  type ClientDescriptor,
  claude,
  clientsInUse,
  linesIn,
  lossesOf,
  trustedViewOf,
} from '@memfleet/model/clients';
import { notToCopy } from '@memfleet/slim';
import { INSTRUCTION_NAMES } from './twins.ts';

export type Fix = (draft: Draft) => void;

const clientsOf = (fleet: Fleet) => [claude, ...clientsInUse(fleet).map(({ client }) => client)];

const repeatsFor = (fleet: Fleet, client: ClientDescriptor, dir: string) =>
  trustedViewOf(fleet, client, dir).twice.length;

/**
 * The first of these fixes that cures the problem, takes no line from any client in use, here or in a clone, neither
 * copies private text nor gives it to another client, and makes no client load a file twice. `isCured` is given the fleet
 * as the fix would leave it.
 */
export function firstSafe(fleet: Fleet, fixes: Fix[], isCured: (after: Fleet) => boolean): Fix | undefined {
  const isSafe = (before: Fleet, fix: Fix) => {
    const draft = new Draft(before.files, fleet.root);
    fix(draft);
    const after = withFiles(fleet, draft.files);
    const { changes } = draft.finish();
    const changed = changes.map(({ path }) => path);
    // People also start in a subfolder that has its own instructions.
    const nested = changed.filter((path) => INSTRUCTION_NAMES.includes(basename(path))).map(dirname);
    const dirs = unique([
      ...fleet.agents.map(({ dir }) => dir),
      ...nested.filter((dir) => basename(dir) !== '.claude'),
    ]);
    return (
      isCured(after) &&
      lossesOf(clientsOf(fleet), before, after, changed, dirs).length === 0 &&
      clientsOf(fleet).every((client) =>
        dirs.every((dir) => repeatsFor(after, client, dir) <= repeatsFor(before, client, dir)),
      ) &&
      !copiesPrivateText(before, changes) &&
      !misusesIgnoredFiles(before, after, changed, dirs)
    );
  };
  const chosen = (before: Fleet) => fixes.find((fix) => unlessUnreadable(() => isSafe(before, fix)));
  // An earlier fix of the same run may have changed these files, so the choice is made again.
  return (
    chosen(fleet) && ((draft) => chosen(withFiles(fleet, new Draft(draft.files, fleet.root).files))?.(draft))
  );
}

function copiesPrivateText(fleet: Fleet, changes: Change[]): boolean {
  if (changes.length < 2) return false;
  const hidden = notToCopy(
    fleet,
    changes.map(({ path }) => path).filter((path) => isInside(fleet.root, path)),
  );
  const linesOf = (isPrivate: boolean, side: 'before' | 'after') =>
    changes.flatMap((change) =>
      hidden.has(change.path) === isPrivate && change[side] ? linesIn(decode(change[side].bytes)) : [],
    );
  const known = new Set(linesOf(false, 'before'));
  const secret = new Set(linesOf(true, 'before').filter((line) => !known.has(line)));
  return linesOf(false, 'after').some((line) => secret.has(line));
}

/**
 * Whether another client would start to load a file that git ignores, which may be private. Or whether a line would reach
 * a client only through such a file, and so not in a teammate's clone.
 */
function misusesIgnoredFiles(before: Fleet, after: Fleet, changed: string[], dirs: string[]): boolean {
  const loadedBy = (fleet: Fleet, client: ClientDescriptor) =>
    dirs.flatMap((dir) => trustedViewOf(fleet, client, dir).loaded);
  const loadedIn = (fleet: Fleet) => clientsOf(before).map((client) => loadedBy(fleet, client));
  const paths = unique([
    ...changed,
    ...loadedIn(after)
      .flat()
      .map(({ path }) => path),
  ]);
  const ignored = [
    ...leftOutOfClones(
      before,
      paths.filter((path) => isInside(before.root, path)),
    ),
  ];
  if (ignored.length === 0) return false;
  const gainsIgnored = (client: ClientDescriptor) => {
    const [was, now] = [loadedBy(before, client), loadedBy(after, client)];
    return now.some(({ path }) => ignored.includes(path) && !was.some((one) => one.path === path));
  };
  if (clientsOf(before).some((client) => client !== claude && gainsIgnored(client))) return true;
  const removals = ignored.map((path) => ({ path, before: undefined, after: undefined, private: false }));
  const inClone = (fleet: Fleet) => withFiles(fleet, new Overlay(fleet.files, removals));
  const givenIn = (fleet: Fleet) =>
    loadedIn(fleet).map((all) => new Set(all.flatMap(({ arrives }) => linesIn(arrives))));
  const [here, there] = [givenIn(after), givenIn(inClone(after))];
  return givenIn(inClone(before)).some((lines, at) =>
    [...lines].some((line) => here[at]?.has(line) && !there[at]?.has(line)),
  );
}

/** The lines of `text` that this client is not given when it starts in `dir`. */
export function lackingFor(fleet: Fleet, client: ClientDescriptor, dir: string, text: string): string[] {
  const given = new Set(trustedViewOf(fleet, client, dir).loaded.flatMap(({ arrives }) => linesIn(arrives)));
  return linesIn(text).filter((line) => !given.has(line));
}
