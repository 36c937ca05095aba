import type { Span } from '@memfleet/base/markdown';
import type { ClientFacts } from './facts.ts';

export type Scope = 'user' | 'project';

/** An `@path` in the file at `path`. The offsets are into that file's text, and cover the `@`. */
export interface ImportSite extends Span {
  path: string;
  line: number;
}

/** One arrival of a file. A file that loads twice has two. */
export interface LoadedFile {
  path: string;
  realPath: string;
  scope: Scope;
  text: string;
  /** The text that reaches the model, without its imports. Empty if the cap leaves no room for it. */
  arrives: string;
  importedBy?: ImportSite;
  /** Import hops from the top-level file. */
  depth: number;
  /** It is one of several matches of a glob, whose order differs from run to run. */
  unordered?: boolean;
}

export interface CutFile {
  path: string;
  bytes: number;
  keptBytes: number;
  /** What all project files together may take, and the config key that raises it. */
  cap: { bytes: number; key: string };
}

/** A file that would load if another file or a setting did not prevent it. */
export interface HiddenFile {
  path: string;
  /** The file that loads in its place, or the config that turns it off. */
  by: string | undefined;
  /** With `copy`, the same text arrives through `by`, so nothing is lost. */
  reason: 'replaced' | 'copy' | 'config';
}

export interface UnfollowedImport extends ImportSite {
  /** The word after the `@`. */
  written: string;
  /** Where it leads, whether or not a file is there. */
  target: string;
  /** `plain-text`: the client follows no imports in this file. `form`: the client does not accept this syntax. */
  reason: 'plain-text' | 'form' | 'missing' | 'outside' | 'too-deep' | 'cycle';
  /** What the model gets in place of the `@word`, if the client does not leave it as it is. */
  mangledTo?: string;
}

/** A rule that loads only after the agent reads a file that matches its globs. */
export interface ScopedFile {
  path: string;
  globs: string[];
}

export interface ListedSkill {
  name: string;
  path: string;
  scope: Scope;
  /** As listed. Empty where the client lists only the name. */
  description: string;
}

export interface Subagent {
  name: string;
  /** Its definition. A built-in one has none. */
  path?: string;
  inheritsInstructions: boolean;
  inheritsSkills: boolean;
}

export interface ConfigProblem {
  file: string;
  line?: number;
  cause: string;
}

export interface ClientConfig {
  path: string;
  data: Record<string, unknown>;
}

/** What one client, started in one directory, puts in front of the model. Paths are absolute. */
export interface ClientView {
  client: ClientFacts;
  launchDir: string;
  /** In the order of arrival, each file before its imports. */
  loaded: LoadedFile[];
  cut: CutFile[];
  /** The arrivals of each file that has several. */
  twice: LoadedFile[][];
  hidden: HiddenFile[];
  unfollowed: UnfollowedImport[];
  scoped: ScopedFile[];
  skills: ListedSkill[];
  subagents: Subagent[];
  /** Files that could not be read. The rest of the view is as if they were not there. */
  problems: ConfigProblem[];
  /** Skills and configs that the client passes over, such as a skill with too long a description. */
  passedOver: ConfigProblem[];
  /** The config files that were read. */
  configs: string[];
  /** What else the probe needs to make its scratch copy. The settings may hold credentials, so never print them. */
  basis: { settings: ClientConfig[]; rootMarkers: string[] };
}
