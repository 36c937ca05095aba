import { join, posix } from 'node:path';
import { unescape as unescapeUrl } from 'node:querystring';
import { INDEX_NAME } from '@memfleet/client';
import { type FileView, groupBy, readText, scalarText, unique } from '@memfleet/files';
import { frontmatterOf } from '@memfleet/markdown';
import { hookBlocks } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';
import { notesIn, storesInUse } from '../shared/stores.ts';

/** Found by their date, and by convention in no index. */
const DAILY_NOTE = /(?:^|\/)\d{4}-\d\d-\d\d[^/]*$/;
const MENTION = /\]\(<?([^)>#\n]{1,500})|\[\[([^[\]|#\n]{1,500})|[\p{L}\p{N}_./-]{1,500}/gu;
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
      const starts = notes.filter((name) => name === INDEX_NAME || printed.has(join(dir, name)));
      const told = intros.filter(({ hook }) => hook?.run?.printed.includes(join(dir, INDEX_NAME)));
      return unreachable(files, dir, notes, starts, told.map(({ loaded }) => loaded).join('\n'))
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

function unreachable(
  files: FileView,
  dir: string,
  notes: string[],
  starts: string[],
  intro: string,
): string[] {
  const textOf = (name: string) => readText(files, join(dir, name)) ?? '';
  const waiting = new Set(notes.filter((name) => !starts.includes(name)));
  const queue = [...starts];
  const reach = (name: string) => waiting.delete(name) && queue.push(name);
  if (starts.includes(INDEX_NAME))
    for (const [, name = ''] of textOf(INDEX_NAME).matchAll(/\]\(([^)\n]{1,500})\)/g)) reach(name);
  if (waiting.size === 0) return [];

  const aliases = groupBy(
    [...waiting].flatMap((name) =>
      [name, name.slice(0, -'.md'.length), posix.basename(name), `${posix.dirname(name)}/`].map((alias) => ({
        alias,
        name,
      })),
    ),
    ({ alias }) => alias,
  );
  const linkedNames = new Set<string>();
  const follow = (from: string, text: string) => {
    for (const { 0: word, 1: link, 2: wikiName } of text.matchAll(MENTION)) {
      if (wikiName) linkedNames.add(wikiName.trim());
      const mention = (link?.replace(/\s+".*/, '') ?? wikiName ?? word.replace(/\.+$/, '')).trim();
      if (!link && !wikiName && !/\.md$|\/$/i.test(mention)) continue;
      for (const written of unique([mention, unescapeUrl(mention)])) {
        for (const alias of [posix.join(posix.dirname(from), written), written, posix.basename(written)])
          for (const { name } of aliases.get(alias) ?? []) reach(name);
      }
    }
  };
  follow(INDEX_NAME, intro);
  // Notes are read only while some are unaccounted for, which in a healthy store is never.
  for (let next = 0; next < queue.length && waiting.size > 0; ) {
    while (next < queue.length && waiting.size > 0)
      follow(queue[next] as string, textOf(queue[next++] as string));
    for (const name of linkedNames.size > 0 ? waiting : [])
      if (linkedNames.has(scalarText(frontmatterOf(textOf(name)).name))) reach(name);
  }
  return [...waiting];
}
