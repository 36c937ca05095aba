import { posix } from 'node:path';
import { groupBy, unique } from '@memfleet/files';
import type { TopicNote } from '../../notes.ts';
import type { Memory } from '../../store.ts';

export interface Noted {
  memory: Memory;
  note: TopicNote | undefined;
}

const FILE_LINK = /\]\(<?([^()<>#:\n]{1,200})(?:[>#:][^()\n]{0,200})?\)/g;
const WIKI_LINK = /\[\[([^[\]|#\n]{1,200})/g;

/** Agents link from memory, and mix up case, separators and the extension. */
const loosely = (name: string) =>
  name
    .trim()
    .toLowerCase()
    .replace(/\.md$/, '')
    .replace(/[\s_-]+/g, '-');

/** Reads what a memory links to: files by their names in the store, and other `[[links]]` in one spelling. */
export function linkReader(notes: Noted[]): (noted: Noted) => string[] {
  const aliases = notes.flatMap(({ memory: { file }, note }) => {
    if (!file) return [];
    const names = [file, posix.basename(file), note?.name ?? file];
    return unique(names.map(loosely)).map((alias) => ({ alias, file }));
  });
  const byAlias = groupBy(aliases, ({ alias }) => alias);
  const files = new Set(aliases.map(({ file }) => file));
  const fileCalled = (name: string) => {
    const found = byAlias.get(loosely(name));
    return found?.length === 1 ? found[0]?.file : undefined;
  };

  return ({ memory, note }) => {
    const targets = (text: string, pattern: RegExp) =>
      [...text.matchAll(pattern)].map((match) => match[1] as string);
    const wikiLinks = [
      ...(note?.wikiLinks ?? []),
      ...memory.entries.flatMap(({ text }) => targets(text, WIKI_LINK)),
    ];
    const paths = targets(note?.text ?? '', FILE_LINK).map((path) =>
      posix.join(posix.dirname(memory.id), path),
    );
    return unique([
      ...wikiLinks.map((name) => fileCalled(name) ?? loosely(name)),
      ...paths.filter((path) => files.has(path)),
      ...memory.entries.flatMap(({ links }) => links.map(({ file }) => file)),
    ]).filter((name) => name !== memory.id);
  };
}
