import type { BaseVariable } from './command.ts';

/** Where one generated hook lives, and the settings file that runs it. */
export interface HookSite {
  dir: string;
  base: BaseVariable;
  subdir: string;
  settingsFile: string;
  launchDir: string;
}
