import { join } from 'node:path';
import { decode, diskView, listBelow } from '@memfleet/base/files';
import { readStore } from '@memfleet/model/store';

/** A memory with its true owner. */
export interface Labelled {
  owner: string;
  file: { name: string; bytes: Uint8Array } | undefined;
  /** Without the headings that they stood under. */
  entries: string[];
}

export interface Sample {
  agents: string[];
  memories: Labelled[];
  /** The files in `.claude/agents`, by their paths in the repo. Settings and hooks are left behind. */
  roles: Record<string, string>;
}

/** Reads a repo whose agents each have a store in `.claude/agent-memory`. */
export function readSample(repo: string): Sample {
  const files = diskView();
  const read = (...path: string[]) => files.read(join(...path)) ?? new Uint8Array();
  const stores = join(repo, '.claude', 'agent-memory');
  const agents = files
    .list(stores)
    .filter(({ kind }) => kind === 'dir')
    .map(({ name }) => name);
  const memories = agents.flatMap((owner) =>
    readStore(files, join(stores, owner)).memories.map(({ file, entries }) => ({
      owner,
      file: file === undefined ? undefined : { name: file, bytes: read(stores, owner, file) },
      entries: entries.map(({ text }) => text),
    })),
  );
  const roles = listBelow(files, join(repo, '.claude', 'agents')).map(({ name }) => {
    const path = `.claude/agents/${name}`;
    return [path, decode(read(repo, path))];
  });
  return { agents, memories, roles: Object.fromEntries(roles) };
}
