import { type FileView, readText } from '@memfleet/base/files';
import { type Group, resolvePrinted } from './manifest.ts';
import { outputOf } from './predict.ts';
import { HOOK_CAP } from './runtime/pack.mjs';
import type { HookSite } from './site.ts';

/** What a group's hooks would print today, given as many hooks as it takes. */
export function partsOf(
  files: FileView,
  home: string,
  { launchDir }: HookSite,
  group: Omit<Group, 'hooks'>,
): string[] {
  const read = (path: string) => readText(files, resolvePrinted(path, { launchDir, home }));
  return outputOf({ ...group, hooks: Number.POSITIVE_INFINITY }, read).parts;
}

/** How many hooks to install for files that grow, so that at least half a hook is free. A spare hook prints nothing. */
export function hooksWithRoomToGrow(parts: string[]): number {
  return Math.max(1, parts.length + Number((parts.at(-1)?.length ?? 0) > HOOK_CAP / 2));
}
