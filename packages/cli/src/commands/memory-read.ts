import { resolve } from 'node:path';
import { diskView, isDir } from '@memfleet/files';
import { assertSomethingToRead, showPath } from '@memfleet/model';
import { listMemories, searchMemories } from '@memfleet/upkeep';
import { hitsView, listView } from '@memfleet/views/stores';
import type { CommonFlags } from '../flags.ts';
import { migrateDemo } from '../migrated-demo.ts';
import { openFleet, warnIfInterrupted } from '../open-fleet.ts';
import { print, printJson } from '../terminal/output.ts';
import { canAsk } from '../terminal/prompt.ts';

async function open(dir: string | undefined, flags: CommonFlags) {
  const { fleet, place } = await openFleet(dir, { ...flags, agent: undefined }, migrateDemo);
  assertSomethingToRead(fleet);
  warnIfInterrupted(place);
  return { fleet, place, show: (path: string) => showPath(fleet, path) };
}

export async function list(dir: string | undefined, flags: CommonFlags): Promise<void> {
  const { fleet, show } = await open(dir, flags);
  const result = listMemories(fleet, { stores: flags.agent });
  if (flags.format === 'json') printJson({ command: 'memory list', root: fleet.root, ...result });
  else print(listView(result, show, Date.now()));
}

export async function search(words: string[], flags: CommonFlags & { limit?: number }): Promise<void> {
  const last = words.at(-1) ?? '';
  const hasDir =
    words.length > 1 &&
    /^(?:\.\.?(?:[/\\]|$)|[/\\]|[A-Za-z]:)/.test(last) &&
    isDir(diskView(), resolve(last));
  const { fleet, show } = await open(hasDir ? last : undefined, flags);
  const query = words.slice(0, hasDir ? -1 : undefined).join(' ');
  const result = searchMemories(fleet, query, { stores: flags.agent, limit: flags.limit });
  if (flags.format === 'json') printJson({ command: 'memory search', root: fleet.root, query, ...result });
  else print(hitsView(result, show));
}

export async function browse(dir: string | undefined, flags: CommonFlags): Promise<void> {
  const hasScreen = canAsk() && process.stdout.isTTY && process.env.TERM !== 'dumb';
  if (!hasScreen || flags.format === 'json') return list(dir, flags);
  const { fleet, place } = await open(dir, flags);
  const { runBrowser } = await import('@memfleet/wizard');
  const done = await runBrowser(fleet, { stores: flags.agent });
  if (done.length > 0) print([...done, `To undo the last change: ${place.commandLine('undo')}`]);
}
