import { join } from 'node:path';
import { listOf } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import type { Draft } from '@memfleet/history/plan';
import { type Fleet, showPath } from '@memfleet/model';

/** The settings file for paths that are valid only on this machine. Every agent that starts in `dir` reads it. */
export const localSettingsOf = (dir: string): string => join(dir, '.claude', 'settings.local.json');

export function warnUnlessIgnored(draft: Draft, fleet: Fleet, settingsFiles: string[]): void {
  const ignored = leftOutOfClones(fleet, settingsFiles);
  const exposed = settingsFiles.filter((file) => !ignored.has(file)).map((file) => showPath(fleet, file));
  if (exposed.length > 0)
    draft.warn(
      `git does not ignore ${listOf(exposed, 1)}, whose paths hold only on this machine. Add settings.local.json to .gitignore.`,
    );
}
