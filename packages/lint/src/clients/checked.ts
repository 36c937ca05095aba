import { unique, unlessUnreadable } from '@memfleet/base/files';
import { Draft } from '@memfleet/history/plan';
import { type Fleet, withFiles } from '@memfleet/model';
import {
  type ClientDescriptor,
  claude,
  clientsInUse,
  linesIn,
  lossesOf,
  trustedViewOf,
} from '@memfleet/model/clients';

export type Fix = (draft: Draft) => void;

const clientsOf = (fleet: Fleet) => [claude, ...clientsInUse(fleet).map(({ client }) => client)];

const repeatsFor = (fleet: Fleet, client: ClientDescriptor, dir: string) =>
  trustedViewOf(fleet, client, dir).twice.length;

/**
 * The first of these fixes that cures the problem, takes no line from any client in use, and makes no client load a
 * file twice. `isCured` is given the fleet as the fix would leave it.
 */
export function firstSafe(fleet: Fleet, fixes: Fix[], isCured: (after: Fleet) => boolean): Fix | undefined {
  const dirs = unique(fleet.agents.map(({ dir }) => dir));
  const isSafe = (before: Fleet, fix: Fix) => {
    const draft = new Draft(before.files, fleet.root);
    fix(draft);
    const after = withFiles(fleet, draft.files);
    const changed = draft.finish().changes.map(({ path }) => path);
    return (
      isCured(after) &&
      lossesOf(clientsOf(fleet), before, after, changed).length === 0 &&
      clientsOf(fleet).every((client) =>
        dirs.every((dir) => repeatsFor(after, client, dir) <= repeatsFor(before, client, dir)),
      )
    );
  };
  const chosen = (before: Fleet) => fixes.find((fix) => unlessUnreadable(() => isSafe(before, fix)));
  // An earlier fix of the same run may have changed these files, so the choice is made again.
  return (
    chosen(fleet) && ((draft) => chosen(withFiles(fleet, new Draft(draft.files, fleet.root).files))?.(draft))
  );
}

/** The lines of `text` that this client is not given when it starts in `dir`. */
export function lackingFor(fleet: Fleet, client: ClientDescriptor, dir: string, text: string): string[] {
  const given = new Set(trustedViewOf(fleet, client, dir).loaded.flatMap(({ arrives }) => linesIn(arrives)));
  return linesIn(text).filter((line) => !given.has(line));
}
