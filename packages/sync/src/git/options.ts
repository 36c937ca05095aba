/** A run of git that is taking long. */
export interface Wait {
  seconds: number;
  /** The last line that git, ssh or the server has printed. */
  said: string | undefined;
}

export interface GitOptions {
  /** git may ask for a password on the terminal. */
  mayPrompt?: boolean;
  /** Called every few seconds while the remote is slow. */
  onWait?: (wait: Wait) => void;
}
