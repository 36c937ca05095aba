import type { Rule } from '../rule.ts';
import { forEachAgent } from '../rule.ts';
import { settingsWithHook } from '../shared/hooks.ts';
import { lostInCompaction } from './hook-dropped/compaction.ts';
import { lostOutput } from './hook-dropped/lost-output.ts';
import { hooksInUnreadSettings, partsNotRun } from './hook-dropped/unread.ts';

const SOUL = { 'SOUL.md': 'Never push to main.\n' };

export const hookDropped: Rule = {
  id: 'hook-dropped',
  summary: "A hook's output never arrives, or is gone after a compaction.",
  explanation: [
    'The client reports none of these causes:',
    '',
    '- a missing file or script, or a non-zero exit;',
    '- JSON of the wrong shape, or an entry that the client skips;',
    '- a SessionStart matcher that leaves out `compact`;',
    "- a hook in settings that the agent does not read, such as the root's;",
    "- a part of memfleet's own hook that no settings file runs.",
    '',
    'An error where text is surely lost, and a warning or info where the hook may be meant that way or may print nothing.',
  ].join('\n'),
  check: forEachAgent((context) =>
    context.agent.bare
      ? []
      : [
          ...lostOutput(context),
          ...lostInCompaction(context),
          ...hooksInUnreadSettings(context),
          ...partsNotRun(context),
        ],
  ),
  examples: () => ({
    bad: { ...settingsWithHook('SessionStart', 'cat SOUL.md RULES.md'), ...SOUL },
    good: { ...settingsWithHook('SessionStart', 'cat SOUL.md'), ...SOUL },
  }),
};
