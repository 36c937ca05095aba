import { type FileView, recordOf, scalarText } from '@memfleet/base/files';
import { subagentTranscripts } from './hook-runs.ts';
import { scanRecords } from './records.ts';
import type { Transcript } from './sessions.ts';

/** The whole text that a file had at one moment. */
interface SeenText {
  path: string;
  time: number;
  text: string;
}

/**
 * Each version of the files below `dirs` that these sessions wrote, edited, read whole or were given at their start.
 * Oldest first.
 */
export function textsSeenIn(
  files: FileView,
  sessions: Pick<Transcript, 'file'>[],
  dirs: string[],
): SeenText[] {
  const containing = dirs.map((dir) => JSON.stringify(dir).slice(1, -1));
  const seen: SeenText[] = [];
  for (const transcript of sessions.flatMap(({ file }) => [file, ...subagentTranscripts(files, file)])) {
    const written = new Map<unknown, SeenText>();
    const failed = new Set<unknown>();
    const alsoWants = (line: () => Buffer) => written.size > 0 && line().includes('"is_error":true');
    for (const record of scanRecords(files, transcript, { containing, alsoWants })) {
      const time = Date.parse(scalarText(record.timestamp)) || (files.stat(transcript)?.mtimeMs ?? 0);
      for (const { type, id, name, input, tool_use_id, is_error } of [recordOf(record.message).content]
        .flat()
        .map(recordOf)) {
        const { file_path, content } = recordOf(input);
        if (type === 'tool_use' && name === 'Write' && typeof content === 'string')
          written.set(id ?? written.size, { path: scalarText(file_path), time, text: content });
        if (is_error === true) failed.add(tool_use_id);
      }
      for (const [path, text] of textsIn(record))
        if (typeof text === 'string') seen.push({ path: scalarText(path), time, text });
    }
    for (const [id, one] of written) if (!failed.has(id)) seen.push(one);
  }
  return seen.sort((a, b) => a.time - b.time);
}

/** File texts in a tool's result or an attachment. A result has the text as saved, with what the client added to it. */
function textsIn({ toolUseResult, attachment }: Record<string, unknown>): [path: unknown, text: unknown][] {
  const { filePath, content, originalFile, oldString, newString, replaceAll, file } = recordOf(toolUseResult);
  const read = recordOf(file);
  const edited =
    typeof originalFile === 'string' && typeof oldString === 'string'
      ? originalFile[replaceAll ? 'replaceAll' : 'replace'](oldString, () => scalarText(newString))
      : content;
  const given =
    recordOf(attachment).type === 'instructions' ? [recordOf(attachment).files].flat().map(recordOf) : [];
  return [
    [filePath, originalFile],
    [filePath, edited],
    [read.filePath, read.numLines === read.totalLines ? read.content : undefined],
    ...given.map((one): [unknown, unknown] => [one.path, one.content]),
  ];
}
