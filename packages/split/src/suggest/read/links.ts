import { unique } from '@memfleet/base/files';
import {
  filesLinkedFrom,
  linksIn,
  looseName,
  type Memory,
  noteOf,
  type Store,
  type TopicNote,
} from '@memfleet/model/store';

export interface Noted {
  memory: Memory;
  note: TopicNote | undefined;
}

/** What a memory links to: files by their names in the store, and other `[[links]]` in one spelling. */
export function linksOf(store: Store, memory: Memory): string[] {
  const written = [
    ...(noteOf(store, memory)?.links ?? []),
    ...memory.entries.flatMap(({ text }) => linksIn(text)),
  ];
  const byName = written
    .filter(({ kind }) => kind === 'wiki')
    .map((link) => store.resolve(link, memory.file)?.file ?? looseName(link.target));
  return unique([...byName, ...filesLinkedFrom(store, memory)]).filter((name) => name !== memory.id);
}
