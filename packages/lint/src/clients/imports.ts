import { dirname } from 'node:path';
import { lineEndingOf, portablePath, readExactText } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';

export const importLineFor = (file: string, target: string): string =>
  `@${portablePath(dirname(file), target)}`;

/** Puts the import at the top, after those that are there, so that the file's own text still has the last word. */
export function addImport(draft: Draft, file: string, target: string): void {
  const text = readExactText(draft.files, file) ?? '';
  const [line, top, ending] = [importLineFor(file, target), bodyStart(text), lineEndingOf(text)];
  if (text.split('\n').some((one) => one.trim() === line)) return;
  const start = top + (/^(?:@\S+\r?\n)*/.exec(text.slice(top))?.[0].length ?? 0);
  const rest = text.slice(start);
  draft.write(file, text.slice(0, start) + line + ending + (/^[^\r\n]/.test(rest) ? ending : '') + rest);
}
