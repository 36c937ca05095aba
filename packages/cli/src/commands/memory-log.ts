import { logMemories } from '@memfleet/sync';
import { logView } from '@memfleet/views/sync';
import type { CommonFlags } from '../flags.ts';
import { syncDemo } from '../migrated-demo.ts';
import { openStores } from '../open-stores.ts';
import { print, printJson } from '../terminal/output.ts';

export async function run(
  glob: string | undefined,
  dir: string | undefined,
  flags: CommonFlags,
): Promise<void> {
  const { fleet } = await openStores(dir, flags, syncDemo);
  const log = await logMemories(fleet, glob, { stores: flags.agent });
  if (flags.format === 'json') printJson({ command: 'memory log', root: fleet.root, ...log });
  else print(logView(log));
}
