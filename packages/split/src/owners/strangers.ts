import { isSameDir, memoize, unique } from '@memfleet/base/files';
import { type Agent, contextOf, defaultMemoryDir, type Fleet } from '@memfleet/model';
import { INDEX_NAME } from '@memfleet/model/claude-code';
import type { Memory, Store } from '@memfleet/model/store';
import { type Sessions, scanWrites } from '@memfleet/model/transcripts';
import { type Authorship, authorshipOf } from './authorship.ts';

/** A transcript has the path that the client gave the model, which may lead through a link. */
export function spellingsOf(fleet: Fleet, dir: string): string[] {
  const named = fleet.agents.flatMap((agent) => [
    contextOf(fleet, agent).memory.dir,
    defaultMemoryDir(fleet, agent),
  ]);
  const viaConfigDir = unique(fleet.agents.map(({ configDir }) => configDir)).map((configDir) =>
    dir.replace(fleet.files.realPath(configDir), () => configDir),
  );
  return unique([dir, ...named, ...viaConfigDir]).filter((path) => isSameDir(fleet.files, path, dir));
}

/** Gives the writes to a memory from directories where no agent starts now, or undefined if there are none. */
export function strangersIn(fleet: Fleet, store: Store, sessions: Sessions<Agent>) {
  const authorship = memoize<void, Authorship<string>>(() => {
    const options = { dirs: spellingsOf(fleet, store.dir), wantsText: (file: string) => file === INDEX_NAME };
    return authorshipOf(scanWrites(fleet.files, sessions.unattributed(), options).writes);
  });
  return (memory: Memory) => {
    const writes = [...authorship().ofFile(memory), ...authorship().ofEntries(memory)];
    return writes.length > 0 ? writes : undefined;
  };
}
