import { basename, join } from 'node:path';
import { type FileView, pathIn } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import type { Launcher } from './roster.ts';
import { transcriptsIn } from './sessions.ts';

/** A hook's output that the client saved to a file because it was over the cap. */
interface Stub {
  file: string;
  isFromLastSession: boolean;
}

export function newestStubOf(files: FileView, agent: Launcher): Stub | undefined {
  const dir = pathIn(agent.configDir, 'projects', projectKey(agent.dir));
  const timeOf = (file: string) => files.stat(file)?.mtimeMs ?? 0;
  const newest = (paths: string[]) => paths.toSorted((a, b) => timeOf(b) - timeOf(a))[0];
  const file = newest(
    files.list(dir).flatMap((session) => {
      const results = join(dir, session.name, 'tool-results');
      const saved = session.kind === 'dir' ? files.list(results) : [];
      return saved.filter(({ name }) => name.startsWith('hook-')).map(({ name }) => join(results, name));
    }),
  );
  if (!file) return undefined;
  const last = newest(
    transcriptsIn(files, agent.configDir, basename(dir)).map((transcript) => transcript.file),
  );
  return {
    file,
    isFromLastSession: !last || last === `${join(file, '..', '..')}.jsonl`,
  };
}
