import type { FileView } from '@memfleet/base/files';
import { namedProjectDir } from '../claude-code/index.ts';

/** What a transcript can show of how an agent starts the client. */
export interface Launcher {
  dir: string;
  configDir: string;
  /** What is passed to `--agent`. */
  role?: string;
  /** The start of the text that the agent's launch script adds to the system prompt. */
  promptStart?: string;
  launch?: { env?: Record<string, string> };
}

/** The agents of one repo. */
export interface Roster<Agent extends Launcher = Launcher> {
  root: string;
  files: FileView;
  agents: readonly Agent[];
  environment?: Machine;
}

interface Machine {
  variables: Readonly<Record<string, string | undefined>>;
  configDir: string;
}

/** The folder under `projects` that holds the agent's transcripts and default store, if its launch names one. */
export const namedFolderOf = (
  machine: Machine | undefined,
  { configDir, launch }: Launcher,
): string | undefined =>
  namedProjectDir({
    ...machine?.variables,
    ...launch?.env,
    ...(configDir !== machine?.configDir && { CLAUDE_CONFIG_DIR: configDir }),
  });
