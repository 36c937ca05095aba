import { dirname } from 'node:path';
import { lineEndingOf, portablePath, readExactText } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import type { Draft } from '@memfleet/history/plan';

export const importLineFor = (file: string, target: string): string =>
  `@${portablePath(dirname(file), target)}`;

/** Puts the import first, so that the file's own text still has the last word. */
export function addImport(draft: Draft, file: string, target: string): void {
  const text = readExactText(draft.files, file) ?? '';
  const [line, start, ending] = [importLineFor(file, target), bodyStart(text), lineEndingOf(text)];
  if (text.split('\n').some((one) => one.trim() === line)) return;
  const rest = text.slice(start).trim() ? ending + text.slice(start) : '';
  draft.write(file, text.slice(0, start) + line + ending + rest);
}
