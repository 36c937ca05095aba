import type { Definition } from '../context/definitions.ts';

/** An agent's main thread, or one of its subagents. */
export interface Thread {
  /** Undefined for the main thread. */
  subagentType: string | undefined;
  /** The definition that it runs as. */
  definition: Definition | undefined;
}

export const DEFAULT_SUBAGENT = 'general-purpose';
export const INHERIT_NOTHING = ['Explore', 'Plan'];

export const isMain = ({ subagentType }: Thread): boolean => subagentType === undefined;

/** A definition replaces the built-in subagent of its name. */
export const getsProjectContext = ({ subagentType = '', definition }: Thread): boolean =>
  definition !== undefined || !INHERIT_NOTHING.includes(subagentType);

/** `omitClaudeMd` does nothing to a main thread. */
export const getsClaudeMd = (thread: Thread): boolean =>
  isMain(thread) || (getsProjectContext(thread) && !thread.definition?.omitClaudeMd);
