import { type FileView, recordOf, scalarText } from '@memfleet/base/files';
import { subagentTranscripts } from './hook-runs.ts';
import { scanRecords } from './records.ts';
import type { Transcript } from './sessions.ts';

/**
 * When each Markdown file was last opened with `Read`, in these sessions or by their subagents. The keys are the paths
 * as the agent wrote them.
 */
export function lastReads(files: FileView, sessions: Pick<Transcript, 'file'>[]): Map<string, number> {
  const times = new Map<string, number>();
  for (const transcript of sessions.flatMap(({ file }) => [file, ...subagentTranscripts(files, file)])) {
    for (const { message, timestamp } of scanRecords(files, transcript, { containing: ['Read"'] })) {
      const time = Date.parse(scalarText(timestamp)) || (files.stat(transcript)?.mtimeMs ?? 0);
      for (const { type, name, input } of [recordOf(message).content].flat().map(recordOf)) {
        const path = scalarText(recordOf(input).file_path);
        if (type === 'tool_use' && name === 'Read' && /\.md$/i.test(path))
          times.set(path, Math.max(time, times.get(path) ?? 0));
      }
    }
  }
  return times;
}
