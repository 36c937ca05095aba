import { type FileView, memoize, memoizeWeakly, recordOf, scalarText, textsOf } from '@memfleet/base/files';
import { projectKey } from '../claude-code/index.ts';
import { scanRecords } from './records.ts';
import type { Launcher } from './roster.ts';
import { transcriptsIn } from './sessions.ts';

const CHUNK_BYTES = 64 * 1024;
const MOST_CHUNKS = 8;

/** What a session was given at its start, as far as its transcript says. */
interface Opening {
  /** Instruction files, and the memory index. */
  given: { path: string; text: string }[];
  gitSnapshot: string;
  systemPrompt: string[];
  isWorktree: boolean;
}

/** Reads only the start of the file. */
export const openingOf = memoizeWeakly((files: FileView) =>
  memoize((transcript: string): Opening => {
    const opening: Opening = { given: [], gitSnapshot: '', systemPrompt: [], isWorktree: false };
    let chunks = 0;
    for (const record of scanRecords(files, transcript, {
      containing: ['"type":"instructions"', '"session_context"', '"prompt_snapshot"', '"isWorktree":true'],
      chunkBytes: CHUNK_BYTES,
      afterChunk: () => ++chunks === MOST_CHUNKS,
    })) {
      const { type, files: given, context, systemPrompt, snapshot } = recordOf(record.attachment);
      if (type === 'environment') opening.isWorktree = recordOf(snapshot).isWorktree === true;
      if (type === 'instructions')
        for (const { path, content } of [given].flat().map(recordOf))
          opening.given.push({ path: scalarText(path), text: scalarText(content) });
      if (type === 'session_context') opening.gitSnapshot = scalarText(recordOf(context).gitStatus);
      if (type === 'prompt_snapshot') return { ...opening, systemPrompt: textsOf(systemPrompt) };
    }
    return opening;
  }),
);

/** The transcripts in one folder under `projects`, the newest first. None is opened. */
export const transcriptsByAge = (files: FileView, configDir: string, key: string) =>
  transcriptsIn(files, configDir, key)
    .map(({ file }) => ({ file, time: files.stat(file)?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);

/** The transcripts of the sessions that were started in a launch dir, the newest first. */
export const sessionsByAge = (files: FileView, launcher: Launcher) => sessionsIn(files)(launcher);

const sessionsIn = memoizeWeakly((files: FileView) =>
  memoizeWeakly(({ configDir, dir }: Launcher): readonly { file: string; time: number }[] =>
    transcriptsByAge(files, configDir, projectKey(dir)),
  ),
);
