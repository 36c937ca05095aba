import { join } from 'node:path';
import { decode, type FileView, isRecord, memoizeWeakly } from '@memfleet/files';
import { frontmatterOf } from '@memfleet/markdown';
import type { Memory, Store } from './store.ts';

/** What a topic file says. */
export interface TopicNote {
  text: string;
  name: string | undefined;
  description: string | undefined;
  originSessionId: string | undefined;
  /** The names in its `[[links]]`. */
  wikiLinks: string[];
}

const stringOf = (value: unknown) => (typeof value === 'string' ? value.trim() : undefined);

const parseBytes = memoizeWeakly((bytes: Uint8Array): TopicNote => {
  const text = decode(bytes);
  const fields = frontmatterOf(text);
  return {
    text,
    name: stringOf(fields.name),
    description: stringOf(fields.description),
    originSessionId:
      stringOf(isRecord(fields.metadata) && fields.metadata.originSessionId) ??
      stringOf(fields.originSessionId),
    wikiLinks: [...text.matchAll(/\[\[([^[\]|#\n]{1,200})(?:[|#][^[\]\n]{0,200})?\]\]/g)].map((match) =>
      (match[1] as string).trim(),
    ),
  };
});

export function noteOf(files: FileView, store: Store, { file }: Memory): TopicNote | undefined {
  const bytes = file && /\.md$/i.test(file) ? files.read(join(store.dir, file)) : undefined;
  return bytes && parseBytes(bytes);
}
