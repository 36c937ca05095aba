import { decode, type FileView, memoizeWeakly, scalarText, textsOf } from '@memfleet/base/files';
import { bodyStart, fieldsAsRead } from '@memfleet/base/markdown';
import { switchValue } from '../claude-code/index.ts';

export type Fields = Record<string, unknown>;

/** A skill, a command, a definition or a style. */
export interface FrontmatterFile {
  fields: Fields;
  /** Its frontmatter is not YAML, so the client sees no field. */
  isGarbled: boolean;
  body: string;
  bytes: number;
}

export function readFrontmatterFile(files: FileView, path: string): FrontmatterFile | undefined {
  const bytes = files.read(path);
  return bytes && parsed(bytes);
}

const parsed = memoizeWeakly((bytes: Uint8Array): FrontmatterFile => {
  const text = decode(bytes);
  const fields = fieldsAsRead(text);
  return { fields: fields ?? {}, isGarbled: !fields, body: text.slice(bodyStart(text)), bytes: bytes.length };
});

export const textOf = (field: unknown): string => scalarText(field).trim();

export const isOn = (field: unknown): boolean => switchValue(scalarText(field)) === true;

/** A list, or one text with commas or spaces between the names. Neither splits inside parentheses. */
export const namesIn = (field: unknown): string[] =>
  textsOf(field).flatMap((text) => text.match(/(?:[^\s,(]|\([^)]*\)?)+/g) ?? []);

/** Whether `paths:` makes the file wait until the agent reads a matching file. */
export const isScoped = ({ paths }: Fields): boolean =>
  [paths]
    .flat()
    .flatMap(textsOf)
    .flatMap((glob) => glob.split(','))
    .some((glob) => !['', '**'].includes(glob.trim().replace(/\/\*\*$/, '')));
