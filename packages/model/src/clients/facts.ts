/** How to make a client load a file in the repo's root. `file` is relative to the root. */
export type Means =
  | { by: 'nothing' }
  /** Add an `@` import to `file`. */
  | { by: 'import'; file: string }
  /** Add the name to the list at `key` in `file`. */
  | { by: 'config'; file: string; format: 'json' | 'toml'; key: string[]; onlyIf?: string };

export interface ClientFacts {
  /** As in `--client` and the config's `clients`. */
  name: string;
  label: string;
  /** Files and folders in the repo's root that only this client's users have. */
  signs: string[];
  /** `project` is relative to a directory of the project, and `user` to the home. */
  skillFolders: { project: string[]; user: string[] };
  /** The files in the root that it loads with no set-up, although one may hide another. */
  rootFiles: string[];
  /** How to make the client load any other file in the root. */
  otherRootFiles: Exclude<Means, { by: 'nothing' }>;
}
