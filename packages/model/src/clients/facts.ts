/** How a client is made to load a file in the repo's root. `file` is from that root. */
export type Means =
  | { by: 'nothing' }
  /** A line with `@` and the name, in `file`. */
  | { by: 'import'; file: string }
  /** The name, added to the list at `key`. */
  | { by: 'config'; file: string; format: 'json' | 'toml'; key: string[]; onlyIf?: string };

export interface ClientFacts {
  /** As in `--client` and the config's `clients`. */
  name: string;
  label: string;
  /** Files and folders in the repo's root that only this client's users have. */
  signs: string[];
  /** From a directory of the project, and from the home. */
  skillFolders: { project: string[]; user: string[] };
  /** The files in the root that it loads with no set-up, although one may hide another. */
  rootFiles: string[];
  /** For any other file in the root. */
  otherRootFiles: Exclude<Means, { by: 'nothing' }>;
}
