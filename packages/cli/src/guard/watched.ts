export type FileKind = 'memory' | 'instructions';

/** The usual places, as the client's path rules. No file fits two, so none is checked twice. */
export const PATTERNS: Record<FileKind, string[]> = {
  memory: [
    '//**/projects/*/memory/**/*.md',
    '//**/agent-memory*/*/**/*.md',
    '//**/memfleet/*-????????*/*/**/*.md',
    '//**/.claude/memory/**/*.md',
  ],
  instructions: ['//**/CLAUDE.md', '//**/CLAUDE.local.md', '//**/AGENTS.md', '//**/.claude/rules/**/*.md'],
};

/** The script's argument after a write. It runs for all Markdown files, since any may be imported. */
export const RENEW = 'briefs';

/** From the plugin's directory, where the build puts a copy of the program. */
export const GUARD_SCRIPT = 'dist/guard.cjs';

/** An `if` holds one rule for one tool, and the client starts no process where it does not match. */
export const guardHooks = (script: string, kind: FileKind | typeof RENEW, patterns: string[]) =>
  patterns.flatMap((pattern) =>
    ['Write', 'Edit'].map((tool) => ({
      type: 'command',
      if: `${tool}(${pattern})`,
      command: 'node',
      args: [script, kind],
      timeout: 20,
    })),
  );

export const MATCHER = 'Write|Edit';

const PLUGIN_SCRIPT = `\${CLAUDE_PLUGIN_ROOT}/${GUARD_SCRIPT}`;

/** The plugin's `hooks/hooks.json`. */
export const pluginHooks = () => ({
  hooks: {
    PreToolUse: (['memory', 'instructions'] as const).map((kind) => ({
      matcher: MATCHER,
      hooks: guardHooks(PLUGIN_SCRIPT, kind, PATTERNS[kind]),
    })),
    PostToolUse: [{ matcher: MATCHER, hooks: guardHooks(PLUGIN_SCRIPT, RENEW, ['//**/*.md']) }],
  },
});
