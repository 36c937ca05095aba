import { searchMemories } from '@memfleet/memory/search';
import { hitsView } from '@memfleet/views/stores';
import { searchAll } from '../all-projects/search.ts';
import type { CommonFlags } from '../flags.ts';
import { openStores } from '../open-stores.ts';
import { print, printJson } from '../terminal/output.ts';
import { wordsAndDir } from '../words-and-dir.ts';

export async function run(words: string[], flags: CommonFlags & { limit?: number }): Promise<void> {
  const { words: query, dir } = wordsAndDir(words);
  if (flags.allProjects) return searchAll(query, dir, flags);
  const { fleet, show } = await openStores(dir, flags);
  const result = searchMemories(fleet, query, { stores: flags.agent, limit: flags.limit });
  if (flags.format === 'json') printJson({ command: 'memory search', root: fleet.root, query, ...result });
  else print(hitsView(result, show));
}
