import { join } from 'node:path';
import { INDEX_NAME } from '@memfleet/client';
import { type FileView, groupBy, memoize, memoizeWeakly, truePath } from '@memfleet/files';
import type { Agent, AgentContext } from '@memfleet/model';
import { isNote, listStore } from '@memfleet/store';

export interface UsedStore {
  dir: string;
  agents: Agent[];
}

/** The agent is given its own store, through auto-memory or through a hook. */
export const usesItsStore = ({ memory, hooks }: AgentContext): boolean =>
  !memory.offBecause || hooks.some(({ run }) => run?.printed.includes(join(memory.dir, INDEX_NAME)));

/** Each memory store that some agent or subagent is given. */
export const storesInUse = memoizeWeakly((contexts: AgentContext[]): UsedStore[] => {
  const uses = contexts.flatMap((context) => {
    const { fleet, agent, memory, definitions } = context;
    const ofSubagents = memory.offBecause ? [] : definitions.flatMap(({ memoryDir }) => memoryDir ?? []);
    return [...(usesItsStore(context) ? [memory.dir] : []), ...ofSubagents].map((dir) => ({
      agent,
      dir: truePath(fleet.files, dir),
    }));
  });
  return [...groupBy(uses, ({ dir }) => dir)].map(([dir, own]) => ({
    dir,
    agents: own.map(({ agent }) => agent),
  }));
});

/** The topic files of a store, by their path in it. */
export const notesIn = (files: FileView, dir: string): string[] => notesByDir(files)(dir);

const notesByDir = memoizeWeakly((files: FileView) =>
  memoize((dir: string) => listStore(files, dir).names.filter(isNote)),
);
