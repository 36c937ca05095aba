import { resolve } from 'node:path';
import { type FileView, readText, recordOf } from '@memfleet/base/files';

/** A write that the model has asked for, and that the client has not made yet. */
export interface Save {
  file: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

/** From a PreToolUse hook's input, for `Write` or `Edit`. */
export function saveIn(files: FileView, input: unknown): Save | undefined {
  const { cwd, tool_input } = recordOf(input);
  const { file_path, content, old_string, new_string, replace_all } = recordOf(tool_input);
  if (typeof file_path !== 'string') return undefined;
  const file = resolve(String(cwd ?? '.'), file_path);
  const before = readText(files, file)?.replaceAll('\r\n', '\n');
  if (typeof content === 'string') return { file, before, after: content.replaceAll('\r\n', '\n') };
  if (typeof old_string !== 'string' || typeof new_string !== 'string') return undefined;
  // The client also takes a near match, such as one with other quotes. The new text must still be checked then.
  if (!old_string || !before?.includes(old_string))
    return { file, before, after: `${before ?? ''}\n${new_string}` };
  return {
    file,
    before,
    after: before[replace_all ? 'replaceAll' : 'replace'](old_string, () => new_string),
  };
}

/** Whether the write removes or changes an existing line. */
export function isRewrite({ before = '', after }: Save): boolean {
  const kept = new Set(after.split('\n'));
  return before.split('\n').some((line) => line.trim() && !kept.has(line));
}
