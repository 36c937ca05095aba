import { excerpt, lineAt, listOf, readText } from '@memfleet/files';
import { doubtsIn } from '@memfleet/upkeep';
import type { Problem, Rule } from '../rule.ts';
import { storesInUse } from '../shared/stores.ts';

const RETRIES = '- Retry a failed upload 3 times.\n';

export const memoryDoubt: Rule = {
  id: 'memory-doubt',
  summary: 'Entries of a memory index may contradict or repeat each other, or be out of date.',
  explanation:
    'Two differ only in a number or a negation, two say nearly the same, one says what CLAUDE.md does, or one names a file that is gone. Each is a guess, and so info. One that you [decide to keep](memory.md#what-needs-judgement) is not raised again.',
  check: (contexts, fleet) =>
    storesInUse(contexts).flatMap((store) =>
      doubtsIn(fleet, store).map(({ id, reason, entries }): Problem => {
        const { path = '', text = '' } = entries.at(-1) ?? {};
        const written = readText(fleet.files, path) ?? '';
        return {
          agents: store.agents,
          severity: 'info',
          file: path,
          line: lineAt(written, Math.max(0, written.indexOf(text.split('\n', 1)[0] ?? ''))),
          subject: id,
          message: `${listOf(entries.map((entry) => `"${excerpt(entry.text.replace(/^[-*+] /, ''), 70)}"`))}: ${reason}.`,
          fix: 'Correct it, or settle it in the file that `memory tidy --plan-out` writes.',
        };
      }),
    ),
  examples: () => ({
    bad: { '$MEMORY/MEMORY.md': `${RETRIES}- Retry a failed upload 5 times.\n` },
    good: { '$MEMORY/MEMORY.md': RETRIES },
  }),
};
