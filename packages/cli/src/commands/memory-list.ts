import { listMemories } from '@memfleet/memory';
import { listView } from '@memfleet/views/stores';
import { listAll } from '../all-projects/list.ts';
import type { CommonFlags } from '../flags.ts';
import { openStores } from '../open-stores.ts';
import { print, printJson } from '../terminal/output.ts';
import { canDraw } from '../terminal/prompt.ts';

export async function run(dir: string | undefined, flags: CommonFlags): Promise<void> {
  if (flags.allProjects) return listAll(dir, flags);
  const { fleet, show } = await openStores(dir, flags);
  const result = listMemories(fleet, { stores: flags.agent });
  if (flags.format === 'json') printJson({ command: 'memory list', root: fleet.root, ...result });
  else print(listView(result, show, Date.now()));
}

export async function browse(dir: string | undefined, flags: CommonFlags): Promise<void> {
  if (!canDraw() || flags.format === 'json') return run(dir, flags);
  const { fleet, location } = await openStores(dir, flags);
  const { runBrowser } = await import('@memfleet/wizard');
  const done = await runBrowser(fleet, { stores: flags.agent });
  if (done.length > 0) print([...done, `To undo the last change: ${location.commandLine('undo')}`]);
}
