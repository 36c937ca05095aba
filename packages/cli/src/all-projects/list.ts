import { listMemories } from '@memfleet/memory';
import { listsView } from '@memfleet/views/projects';
import type { CommonFlags } from '../flags.ts';
import { AllProjects, storeChoiceOf } from './projects.ts';

export async function listAll(dir: string | undefined, flags: CommonFlags): Promise<void> {
  const all = new AllProjects(dir);
  const lists = await all.each(all.withMemory(), (one) => ({
    list: listMemories(one.fleet, storeChoiceOf(one)),
  }));
  all.conclude(
    flags,
    { command: 'memory list', projects: lists.map(({ root, list }) => ({ root, ...list })) },
    [listsView(lists, all.show, Date.now()), all.unusedLines],
  );
}
