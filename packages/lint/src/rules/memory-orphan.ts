import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { hookBlocks } from '@memfleet/model';
import { unreachedNotes } from '@memfleet/store';
import type { Problem, Rule } from '../rule.ts';
import { notesIn, storesInUse } from '../shared/stores.ts';

/** Found by their date, and by convention in no index. */
const DAILY_NOTE = /(?:^|\/)\d{4}-\d\d-\d\d[^/]*$/;
const NOTE = { '$MEMORY/deploys.md': 'The pager is unstaffed at weekends.\n' };

export const memoryOrphan: Rule = {
  id: 'memory-orphan',
  summary: 'A memory file is reachable from no index.',
  explanation:
    'Only the index loads, so the model has no reason to open the file. A warning. A link, a `[[name]]` or a mention of the file or its folder counts, also in a note that is itself reachable. Daily notes named after their date raise nothing.',
  check(contexts, { files }) {
    const printed = new Set(contexts.flatMap(({ hooks }) => hooks.flatMap(({ run }) => run?.printed ?? [])));
    const intros = contexts.flatMap((context) => (context.memory.offBecause ? hookBlocks(context) : []));
    return storesInUse(contexts).flatMap(({ dir, agents }) => {
      const notes = notesIn(files, dir);
      const starts = notes.filter((name) => printed.has(join(dir, name)));
      const told = intros.filter(({ hook }) => hook?.run?.printed.includes(join(dir, INDEX_NAME)));
      return unreachedNotes(files, dir, notes, { starts, intro: told.map(({ loaded }) => loaded).join('\n') })
        .filter((name) => !DAILY_NOTE.test(name))
        .map(
          (name): Problem => ({
            agents,
            severity: 'warning',
            file: join(dir, name),
            message: `Neither ${INDEX_NAME} nor any note that it leads to names this file, so the model does not learn of it.`,
            fix: `Add a line for it to ${INDEX_NAME}, or delete it if it is out of date.`,
          }),
        );
    });
  },
  examples: () => ({
    bad: { '$MEMORY/MEMORY.md': '- Use tabs.\n', ...NOTE },
    good: { '$MEMORY/MEMORY.md': '- Use tabs.\n- [Deploys](deploys.md) — never on Fridays\n', ...NOTE },
  }),
};
