import type { FileView } from '@memfleet/files';

/** A way of starting the client, as far as its records tell one from another. */
export interface Launcher {
  dir: string;
  configDir: string;
  /** What is passed to `--agent`. */
  role?: string;
  /** How the text starts that a script puts in its system prompt. */
  promptStart?: string;
}

/** The agents of one repo. */
export interface Roster<Agent extends Launcher = Launcher> {
  root: string;
  files: FileView;
  agents: readonly Agent[];
}
