import type { Rule } from '../rule.ts';
import { settingsWithHook } from '../shared/hooks.ts';
import { ownHooksAdrift } from './hook-dropped/adrift.ts';
import { lostInCompaction } from './hook-dropped/compaction.ts';
import { scriptsWithCrlf } from './hook-dropped/line-ends.ts';
import { lostOutput } from './hook-dropped/lost-output.ts';
import { importsNotDelivered } from './hook-dropped/new-imports.ts';
import { leftOutOfGit } from './hook-dropped/uncommitted.ts';
import { hooksInUnreadSettings, partsNotRun } from './hook-dropped/unread.ts';

const CHECKS = [
  lostOutput,
  ownHooksAdrift,
  scriptsWithCrlf,
  lostInCompaction,
  hooksInUnreadSettings,
  partsNotRun,
  importsNotDelivered,
];
const SOUL = { 'SOUL.md': 'Never push to main.\n' };

export const hookDropped: Rule = {
  id: 'hook-dropped',
  summary: 'A hook does not run, its output never arrives, or that is gone after a compaction.',
  explanation: [
    'The client reports none of these causes:',
    '',
    '- a missing file or script, or a non-zero exit, as from a last line such as `[ -f x ] && cat x`;',
    '- a script with CRLF line ends, which `--fix` converts;',
    '- JSON of the wrong shape, or an entry that the client skips;',
    '- a SessionStart matcher that leaves out `compact`;',
    "- a hook in settings that the agent does not read, such as the root's, be it one that prints or a PreToolUse guard;",
    "- a part of memfleet's own hook that no settings file runs, or whose files git ignores;",
    '- a hook of `sync --auto` or `memory recall --auto` whose Node or memfleet has moved;',
    '- an import that was added to a file which that hook prints.',
    '',
    'An error where text is surely lost, and a warning or info where the hook may be meant that way or may print nothing.',
  ].join('\n'),
  check(all, fleet) {
    const contexts = all.filter(({ agent }) => !agent.bare);
    const own = contexts.flatMap((context) =>
      CHECKS.flatMap((check) => check(context)).map((problem) => ({ ...problem, agents: [context.agent] })),
    );
    return [...own, ...leftOutOfGit(contexts, fleet)];
  },
  examples: () => ({
    bad: { ...settingsWithHook('SessionStart', 'cat SOUL.md RULES.md'), ...SOUL },
    good: { ...settingsWithHook('SessionStart', 'cat SOUL.md'), ...SOUL },
  }),
};
