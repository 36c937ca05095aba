import { posix } from 'node:path';
import { type FileView, groupBy, lazyPattern, readText } from '@memfleet/base/files';
import { INDEX_NAME } from '../claude-code/index.ts';
import { linksIn } from './links.ts';
import { pathInStore } from './listing.ts';
import { resolverFor } from './resolve.ts';

const folderPattern = lazyPattern(
  String.raw`(?<![\p{L}\p{N}_./-])[\p{L}\p{N}_./-]{1,500}/(?![\p{L}\p{N}_/-])`,
  'gu',
);
/** Much quicker to look for than a whole folder. */
const FOLDER_END = /\/(?![\w/-])/;
/** Daily notes are found by their date, so no index needs to list them. */
const DAILY_NOTE = /(?:^|\/)\d{4}-\d\d-\d\d[^/]*$/;

/**
 * The notes that nothing leads to, from the index, the other `starts` or the `intro` that is printed with them. A link,
 * a `[[name]]` or a mention of the file or its folder counts, also in a note that is itself reached.
 */
export function unreachedNotes(
  files: FileView,
  dir: string,
  notes: string[],
  { starts = [], intro = '' }: { starts?: string[]; intro?: string } = {},
): string[] {
  const waiting = new Set(notes.filter((name) => !starts.includes(name)));
  const queue = [INDEX_NAME, ...starts];
  const textOf = (name: string) => readText(files, pathInStore(dir, name)) ?? '';
  const reach = (name = '') => waiting.delete(name) && queue.push(name);
  // In a healthy store the index's own links account for every note.
  for (const { target } of linksIn(textOf(INDEX_NAME), { mentions: false })) reach(target);
  if (waiting.size === 0) return [];

  const resolve = resolverFor(files, dir, notes);
  const byBaseName = groupBy(waiting, (name) => posix.basename(name));
  const byFolder = groupBy(waiting, (name) => `${posix.dirname(name)}/`);
  const follow = (from: string, text: string) => {
    for (const link of linksIn(text)) {
      reach(resolve(link, from)?.file);
      for (const name of byBaseName.get(posix.basename(link.target)) ?? []) reach(name);
    }
    for (const [folder] of FOLDER_END.test(text) ? text.matchAll(folderPattern()) : [])
      for (const path of [folder, posix.join(posix.dirname(from), folder)])
        for (const name of byFolder.get(path) ?? []) reach(name);
  };
  follow(INDEX_NAME, intro);
  for (const name of queue) if (waiting.size > 0) follow(name, textOf(name));
  return [...waiting].filter((name) => !DAILY_NOTE.test(name));
}
