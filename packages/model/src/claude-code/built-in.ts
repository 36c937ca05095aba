// The client's built-in skills, subagents and prompts. Only sizes are kept here, since the text is its vendor's.

export interface BuiltInSkill {
  name: string;
  /** The length of its description. */
  chars: number;
  /** Line breaks in the description, which do not count against the listing's budget. */
  breaks?: number;
  /** It is listed like a user's skill, and so can lose its description. */
  isCommand?: true;
  /** It is listed even with `disableBundledSkills`. */
  stays?: true;
}

/** In the order of the listing. */
export const BUILT_IN_SKILLS: BuiltInSkill[] = [
  { name: 'dataviz', chars: 1_436 },
  { name: 'update-config', chars: 690 },
  { name: 'keybindings-help', chars: 228 },
  { name: 'code-review', chars: 1_060 },
  { name: 'simplify', chars: 176 },
  { name: 'fewer-permission-prompts', chars: 163 },
  { name: 'loop', chars: 336 },
  { name: 'claude-api', chars: 1_172, breaks: 2 },
  { name: 'workflow-authoring', chars: 230 },
  { name: 'run', chars: 361 },
  { name: 'plugin-authoring', chars: 255, stays: true },
  { name: 'init', chars: 59, isCommand: true },
  { name: 'security-review', chars: 71, isCommand: true },
];

/** The tools that each built-in subagent lacks. The other built-in subagents have every tool. */
export const BUILT_IN_SUBAGENT_LACKS: Record<string, string[]> = {
  Explore: ['Agent'],
  Plan: ['Agent'],
  'statusline-setup': ['Agent', 'Skill'],
};
export const BUILT_IN_SUBAGENTS = ['claude', 'general-purpose', ...Object.keys(BUILT_IN_SUBAGENT_LACKS)];
export const BUILT_IN_SUBAGENT_LISTING_CHARS = 1_459;

/**
 * Built-in commands and subagents that no listing shows. Text that names one is not stale, even if the repo once had
 * its own of that name.
 */
export const UNLISTED_BUILT_INS =
  `agents batch clear compact config context cost debug doctor export help hooks mcp
  memory model plan resume review status usage verify claude-code-guide fork`.split(/\s+/);

/** The client matches these names in upper or lower case. */
export const BUILT_IN_STYLES = ['default', 'explanatory', 'learning', 'proactive', 'concise'];

/** What `memory:` adds to a definition's prompt, not counting the store's path and index. */
export const MEMORY_INSTRUCTIONS_CHARS = { project: 12_910, local: 12_909, user: 12_884 };
export const EMPTY_INDEX_NOTICE_CHARS = 87;

/** The rough size of the client's own prompt and reminders, without the listings and the tools. */
export const OWN_PROMPT_CHARS = { short: 9_300, long: 31_000, replaced: 2_200, subagent: 5_400 };
