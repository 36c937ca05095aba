import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { type FileView, groupBy, listBelow, memoize, memoizeWeakly } from '@memfleet/files';
import { type Agent, type AgentContext, assertStoreWithinLimits } from '@memfleet/model';

export interface UsedStore {
  dir: string;
  agents: Agent[];
}

/** Each memory store that some agent or subagent is given, through auto-memory or through a hook. */
export const storesInUse = memoizeWeakly((contexts: AgentContext[]): UsedStore[] => {
  const uses = contexts.flatMap(({ fleet, agent, memory, definitions, hooks }) => {
    const isPrinted = () => hooks.some(({ run }) => run?.printed.includes(join(memory.dir, INDEX_NAME)));
    const dirs = memory.offBecause
      ? isPrinted()
        ? [memory.dir]
        : []
      : [memory.dir, ...definitions.flatMap(({ memoryDir }) => memoryDir ?? [])];
    return dirs.map((dir) => ({ agent, dir: fleet.files.realPath(dir) }));
  });
  return [...groupBy(uses, ({ dir }) => dir)].map(([dir, own]) => ({
    dir,
    agents: own.map(({ agent }) => agent),
  }));
});

/** The Markdown files of a store, by their path in it. */
export const notesIn = (files: FileView, dir: string): string[] => notesByDir(files)(dir);

const notesByDir = memoizeWeakly((files: FileView) =>
  memoize((dir: string) => {
    const names = listBelow(files, dir, (name) => !name.startsWith('.'))
      .filter(({ name, kind }) => kind === 'file' && /(?:^|\/)[^./][^/]*\.md$/i.test(name))
      .map(({ name }) => name);
    assertStoreWithinLimits(files, dir, names);
    return names;
  }),
);
