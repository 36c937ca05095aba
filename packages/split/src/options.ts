import type { Agent, Fleet } from '@memfleet/model';
import type { WriteScan } from '@memfleet/model/transcripts';

/** The owners that a user has entered in a plan file. The file names memories, and never a path to write. */
export interface PlanFile {
  memories: { store: string; id: string; owner: string | string[] | null }[];
}

export interface SplitOptions {
  /** Owners by glob: an agent's name, several, or `all`. */
  assign?: Record<string, string | string[]>;
  /** Owners from a plan file. */
  owners?: PlanFile;
  /** Ranks the owners of memories that have none, without following the ranking. */
  suggest?: boolean;
  /** Follows the suggestions that are confident. */
  acceptSuggestions?: boolean;
  /** What becomes of memories with no owner: `copy` (the default), `keep`, `shared`, or an agent's name. */
  unassigned?: string;
  /** Sends standing memories, those with no owner and those that are assigned to all to the shared store. */
  shared?: boolean;
  /** Other stores to adopt. Their memories are copied, since they may still be in use. */
  from?: string | string[];
  /** Removes the adopted memories from those stores. */
  emptyFrom?: boolean;
  /** Agents that keep the store that they name or once had, where the records cannot tell whose it is. */
  keepStore?: string[];
  /** Agents that get a new store, where the records cannot tell whose their present or former store is. */
  newStore?: string[];
  /** Maps a store that no agent names to the agent that it was made for, or to `none`. */
  formerStore?: Record<string, string>;
  /** Subagents whose stores in several launch dirs become one, with `memory: user`. */
  mergeSubagent?: string[];
  /** The directory that holds the new stores. */
  memoryRoot?: string;
  /** Writes `settings.local.json` in place of `settings.json`. */
  local?: boolean;
  /** Folds old and unread entries out of an index that is near or over its cap. */
  compact?: boolean;
  /** Takes memory away from subagents, and gives it to the main thread through hooks. */
  mainOnly?: boolean;
  /** Moves memories although agents in another checkout on this machine still get them from the old store. */
  onlyHere?: boolean;
  /** A cache of each store's transcript scan, for making several plans of one unchanged fleet. */
  scans?: Map<string, WriteScan<Agent>>;
  /** Called with the bytes of transcripts read so far, and their total. */
  onProgress?(done: number, total: number): void;
}

/** `--unassigned shared`, unless an agent has that name. */
export const sharesUnowned = ({ agents }: Fleet, { unassigned }: SplitOptions): boolean =>
  unassigned === 'shared' && !agents.some(({ name }) => name === unassigned);

export const namesAnAgent = (
  fleet: Fleet,
  options: SplitOptions,
): options is SplitOptions & { unassigned: string } =>
  !['', 'copy', 'keep'].includes(options.unassigned ?? '') && !sharesUnowned(fleet, options);
