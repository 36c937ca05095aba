import { decode, type FileView, memoizeWeakly, recordOf } from '@memfleet/base/files';
import { frontmatterOf } from '@memfleet/base/markdown';
import { type Link, linksIn } from './links.ts';
import { pathInStore } from './listing.ts';

/** What a topic file says. */
export interface TopicNote {
  text: string;
  name: string | undefined;
  description: string | undefined;
  /** `user`, `feedback`, `project` or `reference`, if the client wrote it. */
  type: string | undefined;
  originSessionId: string | undefined;
  /** When the client last saved it. */
  modified: number | undefined;
  /** It holds entries that were folded out of the index. */
  isFold: boolean;
  /** Its paths and `[[links]]`. A bare name in a topic file more often means a file of the repo. */
  links: Link[];
}

export const FOLD_FIELD = 'foldedFrom';

const stringOf = (value: unknown) => (typeof value === 'string' ? value.trim() : undefined);

export function noteFrom(text: string): TopicNote {
  const fields = frontmatterOf(text);
  // Older files have these at the top level.
  const metadata = (key: string) => stringOf(recordOf(fields.metadata)[key]) ?? stringOf(fields[key]);
  return {
    text,
    name: stringOf(fields.name),
    description: stringOf(fields.description),
    type: metadata('type'),
    originSessionId: metadata('originSessionId'),
    modified: Date.parse(metadata('modified') ?? '') || undefined,
    isFold: metadata(FOLD_FIELD) !== undefined,
    links: linksIn(text, { mentions: false }),
  };
}

const parseBytes = memoizeWeakly((bytes: Uint8Array) => noteFrom(decode(bytes)));

export function noteIn(files: FileView, dir: string, file: string | undefined): TopicNote | undefined {
  const bytes = file && /\.md$/i.test(file) ? files.read(pathInStore(dir, file)) : undefined;
  return bytes && parseBytes(bytes);
}
