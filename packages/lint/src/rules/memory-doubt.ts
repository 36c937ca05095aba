import { excerpt, lineAt, listOf, plural, readText } from '@memfleet/base/files';
import { quickDoubtsIn } from '@memfleet/memory';
import type { Problem, Rule } from '../rule.ts';
import { storesInUse } from '../shared/stores.ts';

const RETRIES = '- Retry a failed upload 3 times.\n';

export const memoryDoubt: Rule = {
  id: 'memory-doubt',
  summary: 'Entries of a memory index may contradict or repeat each other.',
  explanation:
    'Two say opposite things or the same thing, or one says what CLAUDE.md does. Each is a guess, and so info. `memory tidy` looks for more kinds. One that you [decide to keep](memory.md#what-needs-judgement) is not raised again.',
  check: (contexts, fleet) =>
    storesInUse(contexts).flatMap((store): Problem[] => {
      const doubts = quickDoubtsIn(fleet, store);
      const [first] = doubts;
      if (!first) return [];
      const { path = '', text = '' } = first.entries.at(-1) ?? {};
      const written = readText(fleet.files, path) ?? '';
      const quoted = listOf(
        first.entries.map((entry) => `"${excerpt(entry.text.replace(/^[-*+] /, ''), 70)}"`),
      );
      const more =
        doubts.length > 1 ? ` This store has ${plural(doubts.length - 1, 'more such doubt')}.` : '';
      return [
        {
          agents: store.agents,
          severity: 'info',
          file: path,
          line: lineAt(written, Math.max(0, written.indexOf(text.split('\n', 1)[0] ?? ''))),
          message: `${quoted}: ${first.reason}.${more}`,
          fix: 'Correct the entries, or settle them in the file that `memory tidy --plan-out` writes.',
          size: doubts.length,
        },
      ];
    }),
  examples: () => ({
    bad: { '$MEMORY/MEMORY.md': `${RETRIES}- Retry a failed upload 5 times.\n` },
    good: { '$MEMORY/MEMORY.md': RETRIES },
  }),
};
