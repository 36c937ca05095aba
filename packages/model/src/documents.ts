import { decode, memoize, memoizeWeakly } from '@memfleet/base/files';
import { type Instructions, parsing, readInstructions, readVisible } from '@memfleet/base/markdown';
import type { Workspace } from './fleet/types.ts';

export interface InstructionDocument extends Instructions {
  text: string;
}

export type Reader = Pick<Workspace, 'files' | 'client'>;

/** Caches by content, so a file that every agent loads is parsed once, even across the views before and after a plan. */
function readerOf<Parsed extends { visible: string }>(parse: (text: string) => Parsed) {
  const parserFor = memoize((knowsWindowsText: boolean) =>
    memoizeWeakly((bytes: Uint8Array) => {
      const text = decode(bytes);
      if (knowsWindowsText) return Object.assign(parse(text), { text });
      // Older clients miss frontmatter after a BOM, and turn CRLF into LF in any file that has a comment.
      const parsed = parse(text.replace(/^\uFEFF(?=---)/, ' '));
      return {
        ...parsed,
        text,
        visible: text.includes('<!--') ? parsed.visible.replace(/\r\n?/g, '\n') : parsed.visible,
      };
    }),
  );
  return ({ files, client }: Reader, path: string) => {
    const bytes = files.read(files.realPath(path));
    return bytes && parsing(path, () => parserFor(client.windowsText)(bytes));
  };
}

export const readDocument: (reader: Reader, path: string) => InstructionDocument | undefined =
  readerOf(readInstructions);

/** For a file in which `@` is plain text. */
export const readPlainDocument = readerOf((text) => ({ visible: readVisible(text) }));
