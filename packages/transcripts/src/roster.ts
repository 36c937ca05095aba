import type { FileView } from '@memfleet/files';

/** What a transcript can show of how an agent starts the client. */
export interface Launcher {
  dir: string;
  configDir: string;
  /** What is passed to `--agent`. */
  role?: string;
  /** The start of the text that the agent's launch script adds to the system prompt. */
  promptStart?: string;
}

/** The agents of one repo. */
export interface Roster<Agent extends Launcher = Launcher> {
  root: string;
  files: FileView;
  agents: readonly Agent[];
}
