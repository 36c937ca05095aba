import { dirname } from 'node:path';
import { coreFileText, refreshHook, staleCoresOf } from '@memfleet/distill';
import { listOf } from '@memfleet/files';
import { forEachAgent, type Rule } from '../rule.ts';

const SOUL = 'You are Nova.\n';

export const coreStale: Rule = {
  id: 'core-stale',
  summary: "A core's sources have changed since it was made.",
  explanation:
    'The agent still gets the old extract, without any rule that was added since. An error, which `--fix` mends. A core that was edited by hand gets a warning, and is never replaced unasked.',
  check: forEachAgent(({ fleet, agent }) =>
    staleCoresOf(fleet, agent).map(({ file, changed, isHandEdited }) => ({
      file,
      severity: isHandEdited ? 'warning' : 'error',
      message: `${listOf(changed)} changed after this core was made. The model still gets the old text.`,
      fix: isHandEdited
        ? 'This core was edited by hand. Move those edits to its sources, then run `memfleet distill --force`.'
        : 'Run `memfleet distill`.',
      autofix: isHandEdited ? undefined : (draft) => refreshHook(draft, fleet, dirname(file)),
    })),
  ),
  examples() {
    const core = { '.claude/memfleet/core.md': coreFileText(SOUL.trim(), [{ name: 'SOUL.md', text: SOUL }]) };
    return {
      bad: { 'SOUL.md': `${SOUL}Never push to main.\n`, ...core },
      good: { 'SOUL.md': SOUL, ...core },
    };
  },
};
