import { join } from 'node:path';
import { orphansIn } from '@memfleet/memory';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import type { Problem, Rule } from '../rule.ts';
import { storesInUse, TIDY } from '../shared/stores.ts';

const NOTE = { '$MEMORY/deploys.md': 'The pager is unstaffed at weekends.\n' };

export const memoryOrphan: Rule = {
  id: 'memory-orphan',
  summary: 'A memory file is reachable from no index.',
  explanation:
    'Only the index loads, so the model has no reason to open the file. A warning. A link, a `[[name]]` or a mention of the file or its folder counts, also in a note that is itself reachable. Daily notes named after their date raise nothing.',
  check: (contexts, fleet) =>
    storesInUse(contexts).flatMap((store) =>
      orphansIn(fleet, store).map(
        (name): Problem => ({
          agents: store.agents,
          severity: 'warning',
          file: join(store.dir, name),
          message: `Neither ${INDEX_NAME} nor any note that it leads to names this file, so the model does not learn of it.`,
          fix: `Give it a line with ${TIDY}, or delete it if it is out of date.`,
        }),
      ),
    ),
  examples: () => ({
    bad: { '$MEMORY/MEMORY.md': '- Use tabs.\n', ...NOTE },
    good: { '$MEMORY/MEMORY.md': '- Use tabs.\n- [Deploys](deploys.md) — never on Fridays\n', ...NOTE },
  }),
};
